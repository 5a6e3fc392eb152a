package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.api.Audience;
import dev.kith.api.AudienceOptions;
import dev.kith.api.Explanation;
import dev.kith.api.PredictOptions;
import dev.kith.api.Settings;
import dev.kith.api.Shard;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.format.Manifest;
import dev.kith.testing.Tables;
import dev.kith.testing.TrainedNetwork;
import dev.kith.testing.WorkFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Corrupts cached work and the store. Every result must be right, or be rejected. */
class CorruptWorkTest {
  private static final TrainedNetwork NETWORK = TrainedNetwork.INSTANCE;

  @TempDir Path directory;
  private Path store;
  private Path out;
  private Kith kith;
  private SocialGraph graph;
  private Map<String, String> edge;
  private Path seeds;

  @BeforeEach
  void predict() {
    store = directory.resolve("store");
    out = directory.resolve("out.csv");
    kith = Kith.start(Settings.defaults().withTempDir(directory).withListener(Listener.NONE));
    graph = kith.ingest(NETWORK.inputs(), store);
    NETWORK.predict(graph, out);
    List<Map<String, String>> rows = Tables.rows(out);
    edge = rows.stream().filter(row -> row.get("given").equals("false")).findFirst().orElseThrow();
    seeds =
        Tables.write(
            directory.resolve("seeds.txt"),
            rows.stream().map(row -> row.get("source")).distinct().limit(200).toList());
  }

  @AfterEach
  void close() {
    kith.close();
  }

  private Explanation explain() {
    try (ClassifiedGraph classified = graph.classified(NETWORK.model())) {
      return classified.explain(edge.get("source"), edge.get("target"));
    }
  }

  private Audience findAudience() {
    try (ClassifiedGraph classified = graph.classified(NETWORK.model())) {
      return classified.audience(AudienceOptions.of(seeds, "family"));
    }
  }

  private Path findFile(String kind) {
    return WorkFiles.list(store, kind).getFirst();
  }

  /** Returns whether the query was rejected. Otherwise its result must be the expected one. */
  private static <T> boolean isRejected(Supplier<T> query, T expected) {
    try {
      assertThat(query.get()).isEqualTo(expected);
      return false;
    } catch (BadInputException e) {
      assertThat(e).hasMessageMatching(".*is (corrupt|damaged).*");
      return true;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"division", "stage1", "beliefs", "scores", "labels"})
  void aFlippedBitReachesNoResultAndARerunRepairsIt(String kind) throws IOException {
    Explanation explanation = explain();
    Audience audience = findAudience();
    Path file = findFile(kind);
    byte[] original = Files.readAllBytes(file);
    boolean anyRejected = false;
    for (double fraction : new double[] {0, 0.5, 0.999, 1}) {
      WorkFiles.flipBit(file, fraction);
      anyRejected |= isRejected(this::explain, explanation);
      anyRejected |= isRejected(this::findAudience, audience);
      assertThatThrownBy(graph::verify).hasMessageContaining(file.toString());

      NETWORK.predict(graph, out);
      assertThat(out).hasSameBinaryContentAs(NETWORK.predictions());
      assertThat(file).hasBinaryContent(original);
    }
    // Queries read the beliefs, and so need no first-stage scores.
    assertThat(anyRejected).isEqualTo(!kind.equals("stage1"));
    graph.verify();
  }

  @Test
  void aShardRepairsEarlierPasses() throws IOException {
    WorkFiles.flipBit(findFile("division"), 0.3);
    Path scores = findFile("scores");
    Files.write(scores, Arrays.copyOf(Files.readAllBytes(scores), 5000));
    Files.copy(findFile("stage1"), findFile("beliefs"), StandardCopyOption.REPLACE_EXISTING);
    Files.delete(out);

    graph.predictShard(
        NETWORK.model(),
        NETWORK.readLabels(graph),
        PredictOptions.to(out),
        new Shard(Shard.ROWS, 1, 1));
    assertThat(out).hasSameBinaryContentAs(NETWORK.predictions());
    graph.verify();
  }

  @Test
  void aQueryIgnoresAnIntactFileUnderAnotherName() throws IOException {
    Audience expected = findAudience();
    Files.copy(findFile("stage1"), findFile("scores"), StandardCopyOption.REPLACE_EXISTING);
    assertThat(findAudience()).isEqualTo(expected);
  }

  @Test
  void queryLabelsVerifyOnlyTheColumnsThatTheyRead() {
    graph.close();
    WorkFiles.flipBit(Manifest.read(store).dataFolder(store).resolve("counts"), 0.5);
    graph = kith.open(store);
    assertThat(graph.size(graph.readQueryLabels(NETWORK.labels(), ReadOptions.DEFAULTS)).labels())
        .isEqualTo(Tables.rows(NETWORK.labels()).stream().map(Tables::pair).distinct().count());
    assertThatThrownBy(() -> NETWORK.readLabels(graph)).hasMessageContaining("counts has changed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"offsets", "targets", "counts", "ids-integer", "attribute-0"})
  void explainRejectsACorruptStore(String column) {
    graph.close();
    WorkFiles.flipBit(Manifest.read(store).dataFolder(store).resolve(column), 0.01);
    graph = kith.open(store);
    assertThatThrownBy(this::explain).hasMessageContaining(column + " has changed");
  }
}
