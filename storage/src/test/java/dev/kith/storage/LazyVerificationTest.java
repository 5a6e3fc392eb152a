package dev.kith.storage;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.format.BlockChecksumFile;
import dev.kith.storage.format.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads a store without calling {@link Store#verify} first, as a query does. */
class LazyVerificationTest extends Workbench {
  private static final int NODE_COUNT = 3000;

  private Manifest manifest;
  private Path blockChecksums;

  private static String getId(int node) {
    return node % 2 == 0 ? Integer.toString(node) : "user-" + node;
  }

  private static String formatTable(String header, IntFunction<String> row) {
    return header + " / " + IntStream.range(0, NODE_COUNT).mapToObj(row).collect(joining(" / "));
  }

  private static String formatPair(int node) {
    return getId(node) + "," + getId((node + 1) % NODE_COUNT);
  }

  @BeforeEach
  void ingestEveryKindOfColumn() {
    String edges = formatTable("source,target,a,b", i -> formatPair(i) + "," + i + "," + i + ".5");
    String nodes = formatTable("id,age,job", i -> getId(i) + "," + i % 90 + ",job-" + i);
    String events =
        formatTable("source,target,time,amount", i -> formatPair(i) + ",2020-01-02T03:04Z," + i);
    String groups =
        formatTable("group,person,name", i -> "g" + i / 3 + "," + getId(i) + ",name-" + i / 3);
    ingest(
        Inputs.ofEdges(file("edges.csv", edges))
            .withNodes(file("nodes.csv", nodes))
            .withEvents(file("events.csv", events))
            .withGroups(file("groups.csv", groups))
            .withDirected(true));
    manifest = Manifest.read(store());
    blockChecksums = manifest.dataFolder(store()).resolve(BlockChecksumFile.NAME);
  }

  private List<Object> readAllValues() {
    try (Store store = Store.open(store())) {
      List<Object> values = new ArrayList<>(store.groups().names());
      values.add(attributes(store));
      Graph graph = store.graph();
      Events events = store.events();
      for (int node = 0; node < graph.people(); node++) {
        values.add(store.ids().id(node));
        store.groups().forEachCommon(node, node, values::add);
        for (long arc = graph.firstArc(node); arc < graph.firstArc(node + 1); arc++) {
          values.addAll(List.of(graph.target(arc), store.directions().of(arc), events.count(arc)));
          for (int column = 0; column < store.interactions().names().size(); column++) {
            values.add(store.interactions().count(arc, column));
          }
        }
      }
      for (long event = 0; event < events.size(); event++) {
        values.addAll(List.of(events.time(event), events.amount(event)));
      }
      return values;
    }
  }

  private static byte[] flipBit(Path file, long offset) throws IOException {
    byte[] original = Files.readAllBytes(file);
    byte[] corrupt = original.clone();
    corrupt[(int) offset] ^= 4;
    Files.write(file, corrupt);
    return original;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void rejectsAFlippedBitInEveryColumn(boolean hasBlockChecksums) throws IOException {
    if (!hasBlockChecksums) {
      Files.delete(blockChecksums);
    }
    assertThat(manifest.files()).hasSize(17);
    Random random = new Random(1);
    for (String name : manifest.files().keySet()) {
      Path file = manifest.dataFolder(store()).resolve(name);
      byte[] original = flipBit(file, random.nextLong(manifest.files().get(name).bytes()));
      assertThatThrownBy(this::readAllValues)
          .as(name)
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(name + " has changed");
      Files.write(file, original);
    }
  }

  @Test
  void verifiesOnlyTheBlocksThatAreRead() throws IOException {
    Path targets = manifest.dataFolder(store()).resolve(Manifest.TARGETS);
    flipBit(targets, manifest.files().get(Manifest.TARGETS).bytes() - 1);
    try (Store store = Store.open(store())) {
      Graph graph = store.graph();
      assertThat(store.ids().id(graph.target(0))).isEqualTo("user-1");
      assertThatThrownBy(() -> graph.copyTargets(0, (int) graph.arcs(), new int[2 * NODE_COUNT]))
          .isInstanceOf(BadInputException.class);
    }
  }

  @Test
  void corruptBlockChecksumsChangeNoValueAndAreReported() throws IOException {
    List<Object> expected = readAllValues();
    flipBit(blockChecksums, 0);
    assertThat(readAllValues()).isEqualTo(expected);
    try (Store store = Store.open(store())) {
      assertThatThrownBy(() -> store.verify(workers)).hasMessageContaining("delete that file");
    }
  }

  @Test
  void verificationAddsMissingBlockChecksums() throws IOException {
    byte[] expected = Files.readAllBytes(blockChecksums);
    Files.delete(blockChecksums);
    try (Store store = Store.open(store())) {
      store.verify(workers);
    }
    assertThat(blockChecksums).hasBinaryContent(expected);
  }

  @Test
  void aReplacedStoreIsNotReportedAsDamaged() {
    try (Store replaced = Store.open(store())) {
      replaced.requireCurrent();
      ingest(edges("1,2"));
      assertThatThrownBy(() -> replaced.verify(workers))
          .isInstanceOf(ResourceException.class)
          .hasMessageContaining("was replaced by another ingest");
    }
  }
}
