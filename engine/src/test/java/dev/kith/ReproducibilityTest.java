package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.api.CommunityOptions;
import dev.kith.api.DivisionSummary;
import dev.kith.api.Method;
import dev.kith.api.PredictOptions;
import dev.kith.api.Settings;
import dev.kith.storage.api.ReadOptions;
import dev.kith.testing.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReproducibilityTest {
  @TempDir Path folder;

  /** Leaves a model and its predictions in a new folder. */
  private Path run(Path tables, Method method, int threads, long seed) throws IOException {
    Path out = Files.createTempDirectory(folder, "run");
    try (Kith kith =
            Kith.start(
                Settings.defaults().withTempDir(folder).withThreads(threads).withSeed(seed));
        SocialGraph graph = kith.ingest(Tables.inputs(tables))) {
      LabelSet labels = graph.readLabels(tables.resolve("labels.csv"), ReadOptions.DEFAULTS);
      Model model = graph.train(labels, Tables.QUICK.withMethod(method).resetInapplicable());
      kith.save(model, out.resolve("model"));
      graph.predict(model, labels, PredictOptions.to(out.resolve("out.csv")));
    }
    return out;
  }

  /** The same tables with their rows shuffled and half the pairs turned round. */
  private Path shuffled() throws IOException {
    Path copy = Files.createDirectory(folder.resolve("shuffled"));
    Random random = new Random(1);
    for (String name : List.of("edges.csv", "nodes.csv", "labels.csv")) {
      List<String> lines = Tables.lines(folder.resolve(name));
      List<String> rows = lines.subList(1, lines.size());
      Collections.shuffle(rows, random);
      if (!name.equals("nodes.csv")) {
        rows.replaceAll(
            row -> random.nextBoolean() ? row.replaceFirst("^(\\d+),(\\d+)", "$2,$1") : row);
      }
      Tables.write(copy.resolve(name), lines);
    }
    return copy;
  }

  @ParameterizedTest
  @EnumSource(names = {"KITH", "LOCEC_CNN", "LOCEC_XGB", "PROBWP", "ECONOMIX"})
  void sameBytesAtAnyThreadCountAndRowOrderAndFromASavedModel(Method method) throws IOException {
    Tables.generate(folder, 5000, 1, options -> options.withSurveyShare(0.25));
    Path first = run(folder, method, 1, 1);
    List<Path> others =
        new ArrayList<>(List.of(run(folder, method, 2, 1), run(shuffled(), method, 7, 1)));
    for (Path other : others) {
      assertThat(other.resolve("model")).hasSameBinaryContentAs(first.resolve("model"));
      assertThat(other.resolve("out.csv")).hasSameBinaryContentAs(first.resolve("out.csv"));
    }
    assertThat(
            Files.mismatch(run(folder, method, 2, 2).resolve("out.csv"), first.resolve("out.csv")))
        .isNotNegative();

    try (Kith kith = Kith.start(Settings.defaults().withTempDir(folder).withSeed(99));
        SocialGraph graph = kith.ingest(Tables.inputs(folder), folder.resolve("store"))) {
      LabelSet labels = graph.readLabels(folder.resolve("labels.csv"), ReadOptions.DEFAULTS);
      graph.predict(
          kith.loadModel(first.resolve("model")),
          labels,
          PredictOptions.to(folder.resolve("later.csv")));
    }
    assertThat(folder.resolve("later.csv")).hasSameBinaryContentAs(first.resolve("out.csv"));
  }

  @Test
  void theDivisionThatAPredictionLeavesIsThatOfItsOwnPass() throws IOException {
    Tables.generate(folder, 5000, 1);
    try (Kith kith = Kith.start(Settings.defaults().withTempDir(folder));
        SocialGraph divided = kith.ingest(Tables.inputs(folder));
        SocialGraph fresh = kith.ingest(Tables.inputs(folder))) {
      DivisionSummary expected = divided.communities(CommunityOptions.to(folder.resolve("a.csv")));
      LabelSet labels = divided.readLabels(folder.resolve("labels.csv"), ReadOptions.DEFAULTS);
      Model model = divided.train(labels, Tables.QUICK.withMethod(Method.LOCEC_CNN));

      assertThat(fresh.predict(model, PredictOptions.to(folder.resolve("out.csv"))).division())
          .isEqualTo(expected);
      fresh.communities(CommunityOptions.to(folder.resolve("b.csv")));
    }
    assertThat(folder.resolve("b.csv")).hasSameBinaryContentAs(folder.resolve("a.csv"));
  }
}
