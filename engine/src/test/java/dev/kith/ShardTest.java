package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.api.Method;
import dev.kith.api.PredictOptions;
import dev.kith.api.Settings;
import dev.kith.api.Shard;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.UsageException;
import dev.kith.testing.Tables;
import dev.kith.testing.WorkFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShardTest {
  @TempDir static Path tables;
  private static Model model;
  private static Model otherModel;

  @TempDir Path folder;

  @BeforeAll
  static void runUnsharded() {
    try (Kith kith = Kith.start(Settings.defaults().withTempDir(tables));
        SocialGraph graph =
            kith.ingest(Tables.generate(tables, 20_000, 1), tables.resolve("store"))) {
      LabelSet labels = graph.readLabels(tables.resolve("labels.csv"), ReadOptions.DEFAULTS);
      model = graph.train(labels, Tables.QUICK);
      kith.save(model, tables.resolve("model"));
      graph.predict(model, labels, PredictOptions.to(tables.resolve("whole.csv")));
      otherModel = graph.train(labels, Tables.QUICK.withMethod(Method.LOCEC_CNN));
      graph.predict(otherModel, labels, PredictOptions.to(tables.resolve("other.csv")));
    }
  }

  /** As a process of its own would: nothing is shared but the files. */
  private void withGraph(BiConsumer<SocialGraph, LabelSet> job) {
    try (Kith kith = Kith.start(Settings.defaults().withWorkDir(folder.resolve("work")));
        SocialGraph graph = kith.open(tables.resolve("store"))) {
      job.accept(graph, graph.readLabels(tables.resolve("labels.csv"), ReadOptions.DEFAULTS));
    }
  }

  private void predict(Model with, String pass, int count, int... indexes) {
    PredictOptions options = PredictOptions.to(folder.resolve("out.csv"));
    IntStream.of(indexes)
        .parallel()
        .mapToObj(index -> new Shard(pass, index, count))
        .forEach(shard ->
            withGraph((graph, labels) -> graph.predictShard(with, labels, options, shard)));
  }

  @Test
  void partsInAnyOrderAndRepeatedEqualTheWhole() {
    Kith.predictionPasses(Method.KITH).forEach(pass -> predict(model, pass, 3, 3, 1, 3, 2, 1));

    List<String> whole = Tables.lines(tables.resolve("whole.csv"));
    List<String> joined = new ArrayList<>(whole.subList(0, 1));
    for (int index = 1; index <= 3; index++) {
      List<String> part = Tables.lines(folder.resolve("out-0000" + index + "-of-00003.csv"));
      assertThat(part.removeFirst()).isEqualTo(whole.getFirst());
      joined.addAll(part);
    }
    assertThat(joined).isEqualTo(whole);
  }

  @Test
  void eachPassMayHaveItsOwnCountEvenOneAboveTheRanges() {
    assertThat(Kith.predictionPasses(Method.LOCEC_CNN))
        .containsExactly("division", "scores", "rows");
    predict(otherModel, "division", 40, IntStream.rangeClosed(1, 40).toArray());
    predict(otherModel, "scores", 2, 1, 2);
    predict(otherModel, "rows", 1, 1);
    assertThat(folder.resolve("out.csv")).hasSameBinaryContentAs(tables.resolve("other.csv"));
  }

  @Test
  void trainingFindsWhatItsShardsMade() {
    for (String pass : Kith.trainingPasses(Method.KITH)) {
      for (int index : new int[] {2, 1}) {
        withGraph(
            (graph, labels) -> graph.trainShard(labels, Tables.QUICK, new Shard(pass, index, 2)));
      }
    }
    List<Path> made = work();
    withGraph((graph, labels) ->
        assertThat(graph.train(labels, Tables.QUICK).types.toBytes())
            .isEqualTo(model.types.toBytes()));
    assertThat(made).hasSize(3 * 3).isSubsetOf(work());
    assertThat(WorkFiles.list(folder, "beliefs")).isSubsetOf(made);
  }

  /** Each pass has two segments and the shard count. */
  private List<Path> work() {
    return WorkFiles.list(folder, "");
  }

  @Test
  void missingShardsAreNamedAndNothingIsWritten() {
    assertThatThrownBy(() -> predict(model, "stage1", 2, 1))
        .isInstanceOf(BadInputException.class)
        .hasMessage("The pass \"division\" has not been run to its end. Run it first.");
    predict(model, "division", 4, 1, 3);
    assertThatThrownBy(() -> predict(model, "rows", 1, 1))
        .hasMessage("The pass \"division\" is not finished: it lacks shards 2/4, 4/4.");
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @Test
  void aShardOfOtherLabelsIsNeverMixedIn() {
    List.of("division", "stage1", "beliefs").forEach(pass -> predict(model, pass, 1, 1));
    predict(model, "scores", 2, 1);
    withGraph((graph, _) ->
        graph.predictShard(
            model, null, PredictOptions.to(folder.resolve("x.csv")), new Shard("scores", 2, 2)));
    assertThatThrownBy(() -> predict(model, "rows", 1, 1))
        .hasMessageContainingAll("lacks shard 2/2.", "another build, model or set of labels");

    predict(model, "scores", 2, 2);
    predict(model, "rows", 1, 1);
    assertThat(folder.resolve("out.csv")).hasSameBinaryContentAs(tables.resolve("whole.csv"));
  }

  @Test
  void interleavedJobsKeepEachOthersPasses() {
    PredictOptions unlabelled = PredictOptions.to(folder.resolve("unlabelled.csv"));
    for (String pass : Kith.predictionPasses(Method.KITH)) {
      predict(model, pass, 1, 1);
      withGraph((graph, _) -> graph.predictShard(model, null, unlabelled, new Shard(pass, 1, 1)));
    }
    assertThat(folder.resolve("out.csv")).hasSameBinaryContentAs(tables.resolve("whole.csv"));
    assertThat(Tables.rows(unlabelled.out())).hasSize(20_000);
  }

  @Test
  void aPassOfAnotherMethodIsRefused() {
    assertThatThrownBy(() -> predict(otherModel, "beliefs", 1, 1))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("division, scores, rows");
  }

  @ParameterizedTest
  @CsvSource({
    "a/p.csv.gz, a/p-00002-of-00012.csv.gz",
    "v1.2.parquet, v1.2-00002-of-00012.parquet",
    "plain, plain-00002-of-00012",
    "-, -"
  })
  void aPartKeepsItsFormat(Path out, Path part) {
    assertThat(new Shard("rows", 2, 12).partOf(out)).isEqualTo(part);
  }
}
