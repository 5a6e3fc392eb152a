package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.api.Method;
import dev.kith.api.PredictOptions;
import dev.kith.api.Settings;
import dev.kith.api.Shard;
import dev.kith.api.TrainOptions;
import dev.kith.api.WorkEntry;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.ReadOptions;
import dev.kith.testing.Tables;
import dev.kith.testing.WorkFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** CASM gives the same bytes at any thread count, row order and shard count. */
class CasmReproducibilityTest {
  private static final TrainOptions CASM = TrainOptions.DEFAULTS.withMethod(Method.CASM);

  @TempDir static Path tables;
  private static Model model;
  private static Path expected;

  @TempDir Path directory;

  @BeforeAll
  static void runOnOneThread() {
    Tables.generate(tables, 2400, 1, options -> options.withEvents(5000).withSurveyShare(0.5));
    expected = tables.resolve("expected.csv");
    runJob(
        tables,
        tables.resolve("events.csv"),
        1,
        (graph, labels) -> {
          model = graph.train(labels, CASM);
          graph.predict(model, labels, PredictOptions.to(expected));
        });
  }

  /** Shares nothing but files with other calls, as a separate process does. */
  private static void runJob(
      Path parent, Path events, int threadCount, BiConsumer<SocialGraph, LabelSet> job) {
    Settings settings =
        Settings.defaults()
            .withTempDir(parent)
            .withThreads(threadCount)
            .withListener(Listener.NONE);
    try (Kith kith = Kith.start(settings)) {
      Inputs inputs = Inputs.ofEvents(events).withNodes(tables.resolve("nodes.csv"));
      SocialGraph graph = kith.ingest(inputs, parent.resolve("store"));
      job.accept(graph, graph.readLabels(tables.resolve("labels.csv"), ReadOptions.DEFAULTS));
    }
  }

  private void runJob(int threadCount, BiConsumer<SocialGraph, LabelSet> job) {
    runJob(directory, tables.resolve("events.csv"), threadCount, job);
  }

  @Test
  void shardedTrainingOnShuffledRowsAndMoreThreadsGivesTheSameModel() {
    List<String> lines = Tables.lines(tables.resolve("events.csv"));
    Collections.shuffle(lines.subList(1, lines.size()), new Random(1));
    Path shuffled = Tables.write(directory.resolve("shuffled.csv"), lines);
    runJob(
        directory,
        shuffled,
        5,
        (graph, labels) -> {
          for (String pass : Kith.trainingPasses(Method.CASM)) {
            graph.trainShard(labels, CASM, new Shard(pass, 2, 2));
            graph.trainShard(labels, CASM, new Shard(pass, 1, 2));
          }
          assertThat(graph.train(labels, CASM).types.toBytes()).isEqualTo(model.types.toBytes());
        });
  }

  @Test
  void shardsOnOtherThreadCountsWriteTheSameRows() {
    PredictOptions options = PredictOptions.to(directory.resolve("out.csv"));
    for (String pass : Kith.predictionPasses(Method.CASM)) {
      for (int index : new int[] {3, 1, 2}) {
        Shard shard = new Shard(pass, index, 3);
        runJob(index, (graph, labels) -> graph.predictShard(model, labels, options, shard));
      }
      if (pass.equals("scores")) {
        try (Kith kith = Kith.start(Settings.defaults())) {
          assertThat(kith.listWork(directory.resolve("store")))
              .anyMatch(entry -> entry.kind().equals("users"))
              .allMatch(WorkEntry::inUse);
        }
      }
    }
    List<Map<String, String>> rows = new ArrayList<>();
    for (int index = 1; index <= 3; index++) {
      rows.addAll(Tables.rows(directory.resolve("out-0000" + index + "-of-00003.csv")));
    }
    assertThat(rows).isNotEmpty().isEqualTo(Tables.rows(expected));
  }

  @Test
  void corruptEmbeddingsAreRejectedByQueriesAndRecomputedByJobs() {
    Path out = directory.resolve("out.csv");
    runJob(
        2,
        (graph, labels) -> {
          graph.predict(model, labels, PredictOptions.to(out));
          WorkFiles.flipBit(WorkFiles.list(directory, "users").getFirst(), 0.5);
          Map<String, String> edge = Tables.rows(out).getFirst();
          assertThatThrownBy(
                  () -> graph.classified(model).explain(edge.get("source"), edge.get("target")))
              .hasMessageContaining("is corrupt");

          WorkFiles.flipBit(WorkFiles.list(directory, "scores").getFirst(), 0.5);
          graph.predict(model, labels, PredictOptions.to(out));
          graph.verify();
        });
    assertThat(out).hasSameBinaryContentAs(expected);
  }
}
