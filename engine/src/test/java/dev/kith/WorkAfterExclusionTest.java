package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.api.CommunityOptions;
import dev.kith.api.EmbedOptions;
import dev.kith.api.PredictOptions;
import dev.kith.api.ReportOptions;
import dev.kith.api.Settings;
import dev.kith.api.Shard;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Progress;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.file.Folders;
import dev.kith.testing.Tables;
import dev.kith.testing.TrainedNetwork;
import dev.kith.testing.WorkFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The promises of docs/responsible-use.md about cached work and about overtaken jobs. */
class WorkAfterExclusionTest {
  private static final TrainedNetwork NETWORK = TrainedNetwork.INSTANCE;

  @TempDir Path directory;
  private final List<String> notices = new CopyOnWriteArrayList<>();
  private Path store;
  private Path workRoot;
  private Path out;
  private Map<String, String> excludedEdge;
  private Inputs withExclusion;

  @BeforeEach
  void ingest() {
    store = directory.resolve("store");
    workRoot = directory.resolve("cache");
    out = directory.resolve("out.csv");
    excludedEdge = Tables.rows(NETWORK.labels()).getFirst();
    Path list = Tables.write(directory.resolve("exclude.txt"), excludedEdge.get("source"));
    withExclusion = NETWORK.inputs().withReadOptions(ReadOptions.DEFAULTS.withExclude(list));
    run(null, kith -> kith.ingest(NETWORK.inputs(), store));
  }

  private Settings createSettings(Path workDirectory, Listener listener) {
    return Settings.defaults()
        .withTempDir(directory)
        .withWorkDir(workDirectory)
        .withListener(listener);
  }

  private void run(Path workDirectory, Consumer<Kith> job) {
    Listener listener =
        new Listener() {
          @Override
          public void notice(String message) {
            notices.add(message);
          }
        };
    try (Kith kith = Kith.start(createSettings(workDirectory, listener))) {
      job.accept(kith);
    }
  }

  private void predictInWorkRoot(Function<Kith, SocialGraph> opener) {
    run(workRoot, kith -> NETWORK.predict(opener.apply(kith), out));
    assertThat(WorkFiles.list(workRoot, "labels")).isNotEmpty();
  }

  /** Ingests as the command does, which has no option that names a work directory. */
  private void exclude() {
    run(null, kith -> kith.ingest(withExclusion, store));
  }

  @Test
  void anIngestRemovesTheOldWorkInsideAndOutsideTheStore() {
    run(null, kith -> NETWORK.predict(kith.open(store), out));
    predictInWorkRoot(kith -> kith.open(store));
    Path unrelated = Tables.write(workRoot.resolve("notes.kithwork"), "not Kith's");
    exclude();
    assertThat(WorkFiles.list(directory, "")).isEmpty();
    assertThat(workRoot.toFile().list()).containsExactly(unrelated.getFileName().toString());
    assertThat(notices).noneMatch(notice -> notice.contains("work"));
  }

  @Test
  void theLeasesOfAShardedJobDoNotOutrankAnExclusion() throws IOException {
    run(
        workRoot,
        kith ->
            kith.open(store)
                .predictShard(
                    NETWORK.model(), null, PredictOptions.to(out), new Shard("division", 1, 2)));
    store = Files.move(store, directory.resolve("moved"));
    exclude();
    assertThat(workRoot).isEmptyDirectory();
  }

  @Test
  void workThatTheStoreCouldNotRecordGoesWithTheNextJobInItsDirectory() throws IOException {
    predictInWorkRoot(kith -> kith.open(store));
    Folders.delete(store.resolve("work-directories"));
    exclude();
    run(workRoot, kith -> kith.open(store));
    assertThat(workRoot).isEmptyDirectory();
  }

  @Test
  void workOfATemporaryStoreIsReusedAndGoesWithTheNextGraph() {
    predictInWorkRoot(kith -> kith.ingest(NETWORK.inputs()));
    run(workRoot, kith -> kith.ingest(NETWORK.inputs()));
    assertThat(WorkFiles.list(workRoot, "scores")).isNotEmpty();
    run(workRoot, kith -> kith.ingest(withExclusion));
    assertThat(workRoot).isEmptyDirectory();
  }

  @Test
  void workOfOtherStoresAndOfRunningJobsStays() {
    predictInWorkRoot(kith -> kith.open(store));
    run(
        workRoot,
        running -> {
          running.ingest(withExclusion).communities(CommunityOptions.to(out));
          Path edges = Tables.write(directory.resolve("third.csv"), "1,2");
          run(workRoot, kith -> kith.ingest(Inputs.ofEdges(edges)));
        });
    assertThat(WorkFiles.countEntries(workRoot, "division")).isEqualTo(2);
  }

  @Test
  void aWorkRootThatIsASymbolicLinkLosesOnlyTheOldWork() throws IOException {
    Path unrelated = Tables.write(Files.createDirectory(workRoot).resolve("notes.txt"), "mine");
    Files.createSymbolicLink(store.resolve("work"), workRoot);
    run(null, kith -> NETWORK.predict(kith.open(store), out));
    run(null, kith -> assertThat(kith.listWork(store)).hasSize(6));
    run(
        workRoot,
        running -> {
          Path edges = Tables.write(directory.resolve("other.csv"), "1,2");
          running.ingest(Inputs.ofEdges(edges)).communities(CommunityOptions.to(out));
          exclude();
        });
    assertThat(unrelated).hasContent("mine");
    assertThat(WorkFiles.countEntries(workRoot, "")).isEqualTo(1);
  }

  @Test
  void workThatACopyOfTheOldStoreStillUsesIsNamed() {
    Path copy = directory.resolve("copy");
    predictInWorkRoot(kith -> kith.open(store));
    predictInWorkRoot(kith -> kith.ingest(NETWORK.inputs(), copy));
    exclude();
    assertThat(notices).filteredOn(notice -> notice.contains(copy + " still holds")).hasSize(1);
    run(null, kith -> kith.ingest(withExclusion, copy));
    assertThat(workRoot).isEmptyDirectory();
  }

  @Test
  void aWorkDirectoryOutOfReachIsNamed() throws IOException {
    predictInWorkRoot(kith -> kith.open(store));
    Files.move(workRoot, directory.resolve("unmounted"));
    exclude();
    assertThat(notices).filteredOn(notice -> notice.contains(workRoot.toString())).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "Scoring ties from the graph, false",
    "Classifying ties, true",
    "Writing predictions, false",
    "Writing predictions, true"
  })
  void anOvertakenPredictionPublishesNothing(String phase, boolean externalWork) {
    AtomicBoolean overtaken = new AtomicBoolean();
    Listener overtaker =
        new Listener() {
          @Override
          public void progress(Progress progress) {
            if (progress.phase().equals(phase) && overtaken.compareAndSet(false, true)) {
              exclude();
            }
          }
        };
    try (Kith kith = Kith.start(createSettings(externalWork ? workRoot : null, overtaker))) {
      assertOvertaken(() -> NETWORK.predict(kith.open(store), out));
    }
    assertThat(out).doesNotExist();
    assertThat(directory).isDirectoryNotContaining("glob:**.kith-*");
    assertThat(WorkFiles.list(directory, "")).isEmpty();
  }

  @Test
  void aGraphThatWasOpenDuringTheIngestAnswersNothing() {
    run(
        null,
        kith -> {
          SocialGraph graph = kith.open(store);
          LabelSet labels = NETWORK.readLabels(graph);
          ClassifiedGraph classified = graph.classified(NETWORK.model(), labels);
          exclude();
          assertOvertaken(
              () -> classified.explain(excludedEdge.get("source"), excludedEdge.get("target")));
          assertOvertaken(() -> classified.report(ReportOptions.to(out)));
          assertOvertaken(() -> classified.suggestLabels(5, null));
          assertOvertaken(() -> graph.communities(CommunityOptions.to(out)));
          assertOvertaken(() -> graph.embed(EmbedOptions.to(out)));
          assertOvertaken(() -> graph.train(labels, Tables.QUICK));
          assertOvertaken(graph::links);
        });
    assertThat(out).doesNotExist();
    assertThat(WorkFiles.list(directory, "")).isEmpty();
  }

  private static void assertOvertaken(ThrowingCallable job) {
    assertThatThrownBy(job)
        .isInstanceOf(ResourceException.class)
        .hasMessageContaining("was replaced by another ingest");
  }
}
