package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.kith.api.PredictOptions;
import dev.kith.api.Prediction;
import dev.kith.api.Settings;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.UsageException;
import dev.kith.testing.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Kith inside another program. */
@Isolated
class GuestTest {
  @TempDir static Path tables;
  private static Model model;

  @TempDir Path folder;

  @BeforeAll
  static void train() {
    Tables.generate(tables, 2000, 1, options -> options.withSubtypes(true).withSurveyShare(0.6));
    model = run(tables, tables.resolve("expected.csv"), null);
  }

  private static Model run(Path temp, Path out, Model trained) {
    try (Kith kith = Kith.start(Settings.defaults().withTempDir(temp))) {
      // The graph is left for the Kith to close.
      SocialGraph graph = kith.ingest(Tables.inputs(tables));
      LabelSet labels = graph.readLabels(tables.resolve("labels.csv"), ReadOptions.DEFAULTS);
      Model used = trained == null ? graph.train(labels, Tables.QUICK) : trained;
      graph.predict(used, labels, PredictOptions.to(out));
      return used;
    }
  }

  private Kith start() {
    return Kith.start(Settings.defaults().withTempDir(folder));
  }

  private static Path inMemory(Kith kith, String file) {
    List<List<String>> rows =
        Tables.lines(tables.resolve(file)).stream()
            .map(row -> List.of(row.split(",", -1)))
            .toList();
    return kith.table(rows.getFirst(), rows.subList(1, rows.size()));
  }

  @Test
  void rowsInAndACallbackOutEqualTheFiles() {
    List<Prediction> predictions = new ArrayList<>();
    try (Kith kith = start()) {
      SocialGraph graph =
          kith.ingest(
              Inputs.ofEdges(inMemory(kith, "edges.csv")).withNodes(inMemory(kith, "nodes.csv")));
      LabelSet labels = graph.readLabels(inMemory(kith, "labels.csv"), ReadOptions.DEFAULTS);
      graph.predict(model, labels, PredictOptions.to(predictions::add));
    }
    assertThat(folder).isEmptyDirectory();

    List<Map<String, String>> expected = Tables.rows(tables.resolve("expected.csv"));
    assertThat(predictions).hasSameSizeAs(expected);
    for (int i = 0; i < expected.size(); i++) {
      Map<String, String> row = expected.get(i);
      Prediction got = predictions.get(i);
      assertThat(row)
          .contains(
              entry("source", got.source()),
              entry("target", got.target()),
              entry("type", got.type()),
              entry("given", String.valueOf(got.given())),
              entry("subtype", got.subtype() == null ? "" : got.subtype()));
      assertThat(got.confidence()).isEqualTo(Double.parseDouble(row.get("confidence")));
      assertThat(got.probabilities())
          .hasSize(4)
          .allSatisfy(
              (type, p) -> assertThat(p).isEqualTo(Double.parseDouble(row.get("p_" + type))));
    }
  }

  @Test
  void cellsOfAnyKindReadAsTheirPlainTable() {
    Path plain =
        Tables.write(
            folder.resolve("plain.csv"),
            "source,target,calls",
            "007,\"a,b\",1.2340",
            "7,=1+1,",
            "7,007,20000000000",
            "7,x,");
    try (Kith kith = start()) {
      Path table =
          kith.table(
              List.of("source", "target", "calls"),
              List.of(
                  List.of("007", "a,b", 1.234),
                  Arrays.asList(7L, "=1+1", null),
                  List.of(7.0, "007", 2e10),
                  List.of(7, "x", Float.NaN)));
      assertThat(kith.ingest(Inputs.ofEdges(table)).info().fingerprint())
          .isEqualTo(kith.ingest(Inputs.ofEdges(plain)).info().fingerprint());
      assertThatThrownBy(() -> kith.table(List.of("source", "target"), List.of(List.of(1))))
          .isInstanceOf(UsageException.class)
          .hasMessageContaining("Row 1 has 1 cells");
    }
  }

  @Test
  void aCallbackHearsOfNonEdgesAndCanEndTheJob() {
    try (Kith kith = start()) {
      SocialGraph graph = kith.ingest(Tables.inputs(tables));
      List<Prediction> predictions = new ArrayList<>();
      Path pairs = kith.table(List.of("source", "target"), List.of(List.of(1, "nobody")));
      graph.predict(model, PredictOptions.to(predictions::add).withPairs(pairs));
      assertThat(predictions)
          .containsExactly(
              new Prediction("1", "nobody", null, Double.NaN, false, Map.of(), null, Double.NaN));

      RuntimeException enough = new IllegalStateException();
      PredictOptions failing =
          PredictOptions.to(_ -> {
            throw enough;
          });
      assertThatThrownBy(() -> graph.predict(model, failing)).isSameAs(enough);
    }
  }

  @Test
  void twoJobsAtOnceDoNotDisturbEachOther() throws Exception {
    long stolen = ForkJoinPool.commonPool().getStealCount();
    try (ExecutorService host = Executors.newFixedThreadPool(2)) {
      List<Future<Model>> jobs =
          Stream.of("a.csv", "b.csv")
              .map(name -> host.submit(() -> run(folder, folder.resolve(name), null)))
              .toList();
      for (Future<Model> job : jobs) {
        assertThat(job.get().info()).isEqualTo(model.info());
      }
    }
    assertThat(folder.resolve("a.csv")).hasSameBinaryContentAs(tables.resolve("expected.csv"));
    assertThat(folder.resolve("b.csv")).hasSameBinaryContentAs(tables.resolve("expected.csv"));
    assertThat(ForkJoinPool.commonPool().getStealCount()).isEqualTo(stolen);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void twoHundredJobsLeaveNoThreadMappingOrOpenFile() throws IOException {
    int threads = Thread.activeCount();
    long files = openFiles();
    for (int job = 0; job < 200; job++) {
      run(folder, folder.resolve("out.csv"), model);
    }
    // The last pool's threads may still be on their way out.
    assertThat(Thread.activeCount()).isLessThanOrEqualTo(threads + Settings.defaults().threads());
    assertThat(openFiles()).isLessThanOrEqualTo(files);
    assertThat(Files.readString(Path.of("/proc/self/maps"))).doesNotContain(folder.toString());
    assertThat(folder.toFile().list()).containsExactly("out.csv");
  }

  private static long openFiles() throws IOException {
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      return descriptors.count();
    }
  }

  @Test
  void aClosedKithTakesNoWork() {
    Kith kith = start();
    kith.close();
    assertThatThrownBy(() -> kith.ingest(Tables.inputs(tables))).hasMessage("This Kith is closed.");
  }
}
