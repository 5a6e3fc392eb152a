package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.api.Decision;
import dev.kith.api.Explanation;
import dev.kith.api.Method;
import dev.kith.api.PredictOptions;
import dev.kith.api.Settings;
import dev.kith.api.Shard;
import dev.kith.api.WorkEntry;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.file.Folders;
import dev.kith.testing.Tables;
import dev.kith.testing.TrainedNetwork;
import dev.kith.testing.WorkFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several jobs on one store: what each keeps, and what the others may evict. */
class WorkRetentionTest {
  private static final TrainedNetwork NETWORK = TrainedNetwork.INSTANCE;
  private static final Model MODEL = NETWORK.model();
  private static final List<String> COLUMN_PASSES =
      Kith.predictionPasses(Method.KITH).stream().filter(pass -> !pass.equals(Shard.ROWS)).toList();

  @TempDir Path directory;
  private Path store;
  private Path out;
  private Kith kith;
  private SocialGraph graph;

  @BeforeEach
  void ingest() {
    store = directory.resolve("store");
    out = directory.resolve("out.csv");
    kith = Kith.start(Settings.defaults().withTempDir(directory).withListener(Listener.NONE));
    graph = kith.ingest(NETWORK.inputs(), store);
  }

  @AfterEach
  void close() {
    kith.close();
  }

  /** Runs a whole job whose scores differ from those of any other {@code labelCount}. */
  private void predictWithFirstLabels(int labelCount) {
    Path file = directory.resolve("labels-" + labelCount + ".csv");
    Tables.write(file, Tables.lines(NETWORK.labels()).subList(0, 1 + labelCount));
    graph.predict(MODEL, graph.readLabels(file, ReadOptions.DEFAULTS), PredictOptions.to(_ -> {}));
  }

  /** Opens the store again, as a separate process does. */
  private void runShard(String pass, int index, int count) {
    try (SocialGraph shardGraph = kith.open(store)) {
      shardGraph.predictShard(
          MODEL,
          NETWORK.readLabels(shardGraph),
          PredictOptions.to(out),
          new Shard(pass, index, count));
    }
  }

  private void runColumnPasses() {
    COLUMN_PASSES.forEach(pass -> runShard(pass, 1, 1));
  }

  private void ageShardedJobs(Duration age) throws IOException {
    try (Stream<Path> paths = Files.walk(store)) {
      for (Path job : paths.filter(path -> path.toString().endsWith(".job")).toList()) {
        Files.setLastModifiedTime(job, FileTime.from(Instant.now().minus(age)));
      }
    }
  }

  private long countScores() {
    return WorkFiles.countEntries(store, "scores");
  }

  @Test
  void wholeJobsLeaveOneColumnOfEachKind() {
    for (int labelCount = 100; labelCount < 105; labelCount++) {
      predictWithFirstLabels(labelCount);
    }
    assertThat(kith.listWork(store))
        .extracting(WorkEntry::kind)
        .containsExactly(
            "beliefs",
            "division-auto",
            "labels-kith",
            "scores-kith",
            "stage1",
            "times-prediction-kith");
  }

  @Test
  void aShardedJobKeepsItsPassesUntilItsLastRowsAndAnHourMore() throws IOException {
    runColumnPasses();
    runShard(Shard.ROWS, 1, 2);
    ageShardedJobs(Duration.ofDays(6));
    predictWithFirstLabels(100);
    predictWithFirstLabels(101);
    runShard(Shard.ROWS, 2, 2);

    predictWithFirstLabels(102);
    runShard(Shard.ROWS, 1, 1);
    assertThat(out).hasSameBinaryContentAs(NETWORK.predictions());
    assertThat(countScores()).isEqualTo(2);

    ageShardedJobs(Duration.ofMinutes(61));
    predictWithFirstLabels(103);
    assertThat(countScores()).isEqualTo(1);
  }

  @Test
  void anAbandonedShardedJobTimesOut() throws IOException {
    runColumnPasses();
    ageShardedJobs(Duration.ofDays(8));
    predictWithFirstLabels(100);
    assertThat(countScores()).isEqualTo(1);
  }

  @Test
  void aRunningJobKeepsItsPasses() {
    long[] scoreCount = new long[1];
    try (Kith other = Kith.start(Settings.defaults());
        SocialGraph running = other.open(store)) {
      running.predict(
          MODEL,
          PredictOptions.to(_ -> {
            if (scoreCount[0] == 0) {
              predictWithFirstLabels(100);
              scoreCount[0] = countScores();
            }
          }));
    }
    assertThat(scoreCount[0]).isEqualTo(2);
  }

  @Test
  void removalSparesWhatIsInUseUnlessForced() {
    predictWithFirstLabels(100);
    runShard("division", 1, 1);
    assertThat(kith.removeWork(store, false)).hasSize(5).noneMatch(WorkEntry::inUse);
    assertThat(kith.listWork(store)).extracting(WorkEntry::kind).containsExactly("division-auto");
    assertThat(kith.removeWork(store, true)).hasSize(1);
    assertThat(store.resolve("work")).isEmptyDirectory();
  }

  @Test
  void anOpenGraphSurvivesTheDeletionOfItsWork() throws IOException {
    NETWORK.predict(graph, out);
    Folders.delete(store.resolve("work"));
    NETWORK.predict(graph, out);
    assertThat(out).hasSameBinaryContentAs(NETWORK.predictions());
  }

  private Explanation explain(Map<String, String> edge) {
    try (ClassifiedGraph classified = graph.classified(MODEL)) {
      return classified.explain(edge.get("source"), edge.get("target"));
    }
  }

  @Test
  void aLookupSuppliesTheLabelsOfQueriesOnlyIfNoPredictionOfAllEdgesHas() {
    Map<String, String> edge = Tables.rows(NETWORK.labels()).getFirst();
    Path pairs = Tables.write(directory.resolve("pairs.csv"), "source,target", Tables.pair(edge));
    PredictOptions lookup =
        PredictOptions.to(out).withPairs(pairs).withDecision(Decision.LIKELIEST);
    graph.predict(MODEL, lookup);
    assertThat(explain(edge).given()).isFalse();

    NETWORK.predict(graph, out);
    Explanation expected = explain(edge);
    assertThat(expected.given()).isTrue();
    graph.predict(MODEL, lookup);
    assertThat(explain(edge)).isEqualTo(expected);
    assertThat(WorkFiles.list(store, "labels")).as("they are evicted together").hasSize(2);
    assertThat(WorkFiles.countEntries(store, "labels")).isEqualTo(1);
  }

  @Test
  void closingAGraphReleasesItsClassifiedGraphs() throws IOException {
    NETWORK.predict(graph, out);
    ClassifiedGraph classified = graph.classified(MODEL);
    kith.close();
    assertThatThrownBy(() -> classified.explain("1", "2"))
        .hasMessage("The classified graph is closed.");
    Path mappings = Path.of("/proc/self/maps");
    if (Files.exists(mappings)) {
      assertThat(Files.readAllLines(mappings)).noneMatch(line -> line.contains(store.toString()));
    }
  }
}
