package dev.kith.storage;

import static dev.kith.storage.format.Layouts.INT;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.format.BlockChecksumFile;
import dev.kith.storage.format.Manifest;
import dev.kith.storage.format.VerifiedBuffer;
import dev.kith.storage.ingest.Ingest;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoreTest extends Workbench {
  private Inputs inputs() {
    return edges("source,target,a,b,c / 1,ann,1,300,0.5 / 1,2,0,0,0 / 2,Zoë,255,0,2")
        .withNodes(file("nodes.csv", "id,age,job / 1,30,Cook / ann,,cook / 9,4.5,Spy"));
  }

  private List<Path> dataFiles() {
    Manifest manifest = Manifest.read(store());
    return manifest.files().keySet().stream()
        .sorted()
        .map(manifest.dataFolder(store())::resolve)
        .toList();
  }

  @Test
  void opensAStoreOfFormatOne() {
    try (Store store = Store.open(resource("format-1/store"))) {
      store.verify(workers);
      assertThat(describe(store))
          .isEqualTo("1-2 / 1-ann a=1.0 b=300.0 c=0.5 / 2-Zoë a=255.0 c=2.0");
      assertThat(attributes(store))
          .isEqualTo(
              Map.of(
                  "age",
                  List.of(30f, "?", 4.5f, "?", "?"),
                  "job",
                  List.of("Cook", "?", "Spy", "?", "Cook")));
      assertThat(store.summary())
          .usingRecursiveComparison()
          .ignoringFields("tables.file")
          .isEqualTo(ingest(inputs()));
    }
  }

  @Test
  void findsArcs() {
    Random random = new Random(5);
    Set<List<Integer>> arcs = new HashSet<>();
    StringJoiner rows = new StringJoiner(" / ");
    for (int person = 0; person < 40; person++) {
      rows.add(person + "," + person);
      for (int friend = 1; friend < person; friend++) {
        if (random.nextInt(40) < friend) {
          rows.add(person + "," + friend);
          arcs.addAll(List.of(List.of(person, friend), List.of(friend, person)));
        }
      }
    }
    try (Store store = open(edges(rows.toString()))) {
      Graph graph = store.graph();
      assertThat(graph.arcs()).isEqualTo(arcs.size());
      for (int from = 0; from < 40; from++) {
        int[] friends = new int[graph.degree(from)];
        graph.copyTargets(graph.firstArc(from), friends.length, friends);
        for (int to = 0; to < 40; to++) {
          assertThat(graph.findArc(from, to))
              .isEqualTo(
                  arcs.contains(List.of(from, to))
                      ? graph.firstArc(from) + Arrays.binarySearch(friends, to)
                      : -1);
        }
      }
    }
  }

  @Test
  void numbersArcsPastTwoToThe31(@TempDir Path disk) throws IOException {
    assumeTrue(System.getProperty("os.name").equals("Linux"), "needs sparse files");
    long far = (1L << 32) + 5;
    try (Arena arena = Arena.ofConfined();
        FileChannel file = FileChannel.open(disk.resolve("sparse"), CREATE, READ, WRITE)) {
      MemorySegment column = file.map(FileChannel.MapMode.READ_WRITE, 0, 4 * (far + 2), arena);
      column.setAtIndex(INT, far, 7);
      column.setAtIndex(INT, far + 1, 9);
      Graph graph =
          new Graph(
              arena.allocateFrom(
                  ValueLayout.JAVA_LONG.withOrder(ByteOrder.LITTLE_ENDIAN), 0, far, far + 2),
              column);
      int[] friends = new int[graph.degree(1)];
      graph.copyTargets(graph.firstArc(1), 2, friends);
      assertThat(friends).containsExactly(7, 9);
      assertThat(graph.findArc(1, 9)).isEqualTo(far + 1);
      float[] counts = new float[2];
      new Interactions(
              VerifiedBuffer.ofTrusted(column),
              List.of(new Manifest.Count("a", 2), new Manifest.Count("b", 2)))
          .read(far + 1, counts, 0);
      assertThat(counts).containsExactly(9, 0);
    }
  }

  @Test
  void catchesATruncatedMissingOrSwappedFileOnOpening() throws IOException {
    ingest(inputs());
    for (Path file : dataFiles()) {
      byte[] whole = Files.readAllBytes(file);
      Files.write(file, Arrays.copyOf(whole, whole.length - 1));
      assertThatThrownBy(() -> Store.open(store()))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(file.getFileName() + " has");
      Files.delete(file);
      assertThatThrownBy(() -> Store.open(store())).hasMessageContaining("is missing");
      Files.write(file, whole);
    }
    Path data = dataFiles().getFirst().getParent();
    Files.copy(
        data.resolve("attribute-0"),
        data.resolve("attribute-1"),
        StandardCopyOption.REPLACE_EXISTING);
    assertThatThrownBy(() -> Store.open(store()))
        .hasMessageContaining("not the file that was ingested");
  }

  @Test
  void catchesEveryFlippedBit() throws IOException {
    IngestSummary summary = ingest(inputs());
    Random random = new Random(2);
    List<Path> files = new ArrayList<>(dataFiles());
    files.add(files.getFirst().resolveSibling(BlockChecksumFile.NAME));
    files.add(store().resolve(Manifest.FILE));
    for (Path file : files) {
      byte[] whole = Files.readAllBytes(file);
      for (int at = 0; at < whole.length; at += 1 + whole.length / 500) {
        byte[] mutant = whole.clone();
        mutant[at] ^= (byte) (1 << random.nextInt(8));
        Files.write(file, mutant);
        try (Store store = Store.open(store())) {
          store.verify(workers);
          assertThat(file)
              .as("only the manifest has bytes that mean nothing")
              .endsWith(Path.of(Manifest.FILE));
          assertThat(store.summary()).isEqualTo(summary);
        } catch (BadInputException e) {
          assertThat(e).hasMessageMatching(".*(damaged|newer).*");
        }
      }
      Files.write(file, whole);
    }
  }

  @Test
  void aDamagedStoreIsBuiltAgain() throws IOException {
    String whole = graph(inputs());
    Path targets = dataFiles().getLast();
    byte[] bytes = Files.readAllBytes(targets);
    bytes[0] ^= 1;
    Files.write(targets, bytes);
    assertThat(graph(inputs())).isEqualTo(whole);
  }

  @Test
  void saysWhenAFolderIsNoStore() {
    assertThatThrownBy(() -> Store.open(folder))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("is not a store");
    assertThatThrownBy(() -> Store.open(store()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("does not exist");
  }

  @ParameterizedTest
  @CsvSource({"OWNER, rw-------, rwx------", "GROUP, rw-r-----, rwxr-x---"})
  void isReadableOnlyByThoseItIsSharedWith(Sharing sharing, String files, String folders)
      throws IOException {
    assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
    Sharing before = sharing == Sharing.OWNER ? Sharing.GROUP : Sharing.OWNER;
    Ingest.run(inputs(), store(), folder, before, workers);
    Ingest.run(inputs(), store(), folder, sharing, workers);
    try (Stream<Path> all = Files.walk(store())) {
      for (Path path : all.toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
            .isEqualTo(Files.isDirectory(path) ? folders : files);
      }
    }
  }
}
