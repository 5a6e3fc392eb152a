package dev.kith.storage.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.Store;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.faults.FaultyDisk;
import dev.kith.storage.file.Folders;
import dev.kith.storage.format.Manifest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A store rejects an ingest that would restore anyone whom it has ever excluded. */
class ExclusionHistoryTest extends Workbench {
  private static final String BASE = "source,target / bob,cy / cy,dan";
  private static final String ALL = BASE + " / ann,bob / dan,eve";

  private Inputs createInputs(String edgeRows, String excludedIds) {
    return edges(edgeRows)
        .withReadOptions(ReadOptions.DEFAULTS.withExclude(file("list.txt", excludedIds)));
  }

  private static String describeStore(Path directory) {
    try (Store store = Store.open(directory)) {
      return describe(store);
    }
  }

  private void assertRejected(Inputs inputs) {
    String expected = describeStore(store());
    refusal(inputs).hasMessageContaining("would restore 1 of").hasMessageNotContaining("ann");
    assertThat(describeStore(store())).isEqualTo(expected);
  }

  @Test
  void rejectsAListThatLacksAnEarlierIdAndAcceptsACumulativeOne() {
    ingest(createInputs(ALL, "ann"));
    assertRejected(createInputs(ALL, "eve"));
    assertRejected(edges(ALL));
    assertThat(graph(createInputs(ALL, "ann / eve"))).isEqualTo("bob-cy / cy-dan");
    assertRejected(createInputs(ALL, "ann"));
  }

  @Test
  void remembersAPersonWhoIsAbsentForAWhile() {
    ingest(createInputs(ALL, "ann"));
    ingest(createInputs(BASE, "ann"));
    ingest(createInputs(BASE + " / dan,eve", "eve"));
    ingest(edges(BASE));
    assertRejected(createInputs(ALL, "eve"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ann", "#ann", "user"})
  void remembersAListedIdThatMatchedNothing(String id) {
    ingest(createInputs(BASE + " / dan,eve", id + " / eve"));
    assertRejected(createInputs(BASE + " / dan,eve / bob," + id, "eve"));
  }

  @ParameterizedTest
  @CsvSource({"ann, Ann", "52, 52.0", "7, 007", "+4915, 4915", "ann, ann;bob", "a@x, Ann <a@x>"})
  void rejectsAnotherSpelling(String excluded, String restored) {
    ingest(createInputs(BASE + " / bob," + excluded, excluded));
    assertRejected(edges(BASE + " / bob," + restored));
  }

  @Test
  void aSimilarIdThatTheStoreHoldsIsAnotherPerson() {
    ingest(createInputs("1,2 / 1,7 / 1,007", "7"));
    assertThat(graph(edges("1,2 / 1,007"))).isEqualTo("1-2 / 1-007");
  }

  @Test
  void noOtherTableRestoresTheId() {
    ingest(createInputs(ALL, "ann"));
    assertRejected(edges(BASE).withNodes(file("nodes.csv", "id,age / ann,30 / bob,40")));
    assertRejected(Inputs.ofEvents(file("events.csv", "source,target,time / ann,bob,2020-01-01")));
    Inputs inputs =
        edges(BASE)
            .withNodes(file("nodes.csv", "id,partner / bob,ann / cy,dan"))
            .withGroups(file("groups.csv", "group,person,name / g,bob,Ann's / h,ann,secret"));
    try (Store store = open(inputs)) {
      assertThat(attributes(store).get("partner")).containsExactly("?", "dan", "?");
      assertThat(store.groups().names()).containsExactly("");
    }
  }

  @Test
  void rejectsTablesWhoseIdsHaveAllChanged() {
    ingest(createInputs(ALL, "ann"));
    String renamed = "source,target / u_bob,u_cy / u_ann,u_bob";
    refusal(edges(renamed)).hasMessageContaining("under other ids");
    refusal(createInputs(renamed, "ann")).hasMessageContaining("Nobody in");
  }

  @Test
  void readmitsOnlyThoseWhoWithdrew() {
    ingest(createInputs(ALL + " / cy,user", "id / ann / eve / user"));
    Path withdrawn = file("withdrawn.txt", "user / ann");
    assertRejected(createInputs(ALL + " / cy,user", "eve").withReadmit(withdrawn));
    refusal(createInputs(ALL, "ann / eve").withReadmit(withdrawn)).hasMessageContaining("both");
    assertThat(graph(createInputs(ALL, "eve").withReadmit(withdrawn))).startsWith("ann-bob");
    ingest(createInputs(ALL + " / ann,cy", "eve"));
    assertRejected(edges(ALL));
  }

  @Test
  void digestsAreSaltedAndLeaveTheFingerprintAlone() throws IOException {
    ingest(edges(BASE));
    String expected = Manifest.read(store()).fingerprint();
    assertThat(store().resolve(Manifest.FILE)).content().contains("\"format\": 1");
    assertThat(store().resolve(Manifest.EXCLUSIONS)).doesNotExist();
    Inputs inputs = createInputs(ALL, "ann / eve");
    ingest(inputs);
    assertThat(Manifest.read(store()).fingerprint()).isEqualTo(expected);
    assertThat(store().resolve(Manifest.FILE)).content().contains("\"format\": 2");
    byte[] digests = Files.readAllBytes(store().resolve(Manifest.EXCLUSIONS));
    ingest(inputs);
    assertThat(store().resolve(Manifest.EXCLUSIONS)).as("reused").hasBinaryContent(digests);
    Folders.delete(store());
    ingest(inputs);
    assertThat(Files.readAllBytes(store().resolve(Manifest.EXCLUSIONS))).isNotEqualTo(digests);
  }

  @Test
  void corruptMissingOrStaleDigestsRejectEveryIngest() throws IOException {
    Path file = store().resolve(Manifest.EXCLUSIONS);
    ingest(createInputs(ALL, "ann"));
    byte[] stale = Files.readAllBytes(file);
    Inputs inputs = createInputs(ALL, "ann / eve");
    ingest(inputs);
    byte[] corrupt = Files.readAllBytes(file);
    corrupt[40] ^= 1;
    for (byte[] content : List.of(stale, corrupt, new byte[0])) {
      Files.write(file, content);
      refusal(inputs).hasMessageContaining("cannot tell which ids it excluded");
    }
    Files.delete(file);
    refusal(edges(ALL)).hasMessageContaining("is missing");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void digestsSurviveACorruptOrMissingManifest(boolean missing) throws IOException {
    ingest(createInputs(ALL, "ann"));
    Files.writeString(store().resolve(Manifest.FILE), "{");
    if (missing) {
      Files.delete(store().resolve(Manifest.FILE));
    }
    for (int attempt = 0; attempt < 2; attempt++) {
      refusal(createInputs(ALL, "eve")).hasMessageContaining("would restore");
    }
    assertThat(graph(createInputs(ALL, "ann / eve"))).isEqualTo("bob-cy / cy-dan");
  }

  @Test
  void aPowerCutAtAnyStepForgetsNobody() throws IOException {
    Path real = Files.createDirectory(folder.resolve("disk"));
    Ingest.run(createInputs(ALL, "ann"), real.resolve("store"), folder, Sharing.OWNER, workers);
    FaultyDisk disk = new FaultyDisk(real);
    List<Path> snapshots = new ArrayList<>();
    disk.beforeEachStep(() -> {
      snapshots.add(folder.resolve("snapshot-" + snapshots.size()));
      try {
        disk.copyAfterPowerCut(snapshots.getLast(), snapshots.size() % 2 == 0);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    });
    Path faultyStore = disk.root().resolve("store");
    Ingest.run(createInputs(ALL, "ann / eve"), faultyStore, folder, Sharing.OWNER, workers);
    for (Path snapshot : snapshots) {
      Path store = snapshot.resolve("store");
      Inputs restoring = createInputs(ALL, describeStore(store).contains("eve") ? "eve" : "ann");
      assertThatThrownBy(() -> Ingest.run(restoring, store, folder, Sharing.OWNER, workers))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("would restore");
    }
  }
}
