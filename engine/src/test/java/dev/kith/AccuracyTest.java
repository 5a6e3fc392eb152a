package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.api.PredictOptions;
import dev.kith.api.Scores;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.api.Validation;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.testing.Tables;
import dev.kith.testing.TriangleRegression;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The default method's promises, mostly on the shared data sets. */
class AccuracyTest {
  @TempDir Path folder;
  private Kith kith;

  private record Outcome(Validation validation, Scores test) {}

  @BeforeEach
  void start() {
    kith = Kith.start(Settings.defaults().withTempDir(folder));
  }

  @AfterEach
  void close() {
    kith.close();
  }

  private Outcome run(SocialGraph graph, Path labelFile, Path testFile, TrainOptions options) {
    Path out = folder.resolve("out.csv");
    LabelSet labels = graph.readLabels(labelFile, ReadOptions.DEFAULTS);
    Model model = graph.train(labels, options);
    graph.predict(model, labels, PredictOptions.to(out).withPairs(testFile));
    return new Outcome(
        model.info().validation(), kith.evaluate(out, testFile, ReadOptions.DEFAULTS).scores());
  }

  /** Runs a set's survey, and checks that validation foretold the test. */
  private Outcome survey(Path set, Inputs inputs) {
    try (SocialGraph graph = kith.ingest(inputs)) {
      Outcome outcome =
          run(
              graph,
              set.resolve("survey-labels.csv"),
              set.resolve("survey-test.csv"),
              TrainOptions.DEFAULTS);
      assertThat(outcome.validation().unasked().scores().macroF1())
          .isCloseTo(outcome.test().macroF1(), within(0.04));
      assertThat(outcome.test().calibrationError()).isLessThan(0.05);
      return outcome;
    }
  }

  @Test
  void villages() {
    Path set = Tables.shared("types/villages");
    assertThat(survey(set, Tables.inputs(set)).test().macroF1()).isGreaterThan(0.845);
  }

  @Test
  void messengerWithAndWithoutServiceAccounts() {
    Path set = Tables.shared("types/messenger");
    double clean = survey(set, Tables.inputs(set)).test().macroF1();
    assertThat(clean).isGreaterThan(0.9);

    List<String> edges = Tables.lines(set.resolve("edges.csv"));
    String silence = ",0".repeat(edges.getFirst().split(",", -1).length - 2);
    Random random = new Random(1);
    for (var person : Tables.rows(set.resolve("nodes.csv"))) {
      for (int account = 0; account < 5; account++) {
        if (random.nextDouble() < 0.3) {
          edges.add("service" + account + "," + person.get("id") + silence);
        }
      }
    }
    Inputs poisoned =
        Inputs.ofEdges(Tables.write(folder.resolve("edges.csv"), edges))
            .withNodes(set.resolve("nodes.csv"));
    assertThat(survey(set, poisoned).test().macroF1()).isGreaterThan(clean - 0.01);
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 400})
  void fewLabelsDoNoWorseThanRegressionOnTriangleFeatures(int count) {
    Inputs inputs = Tables.generate(folder, 15_000, 7);
    List<String> truth = Tables.lines(folder.resolve("truth.csv"));
    String header = truth.removeFirst();
    Collections.shuffle(truth, new Random(1));
    Path labels =
        Tables.write(folder.resolve("few.csv"), withHeader(header, truth.subList(0, count)));
    Path test =
        Tables.write(
            folder.resolve("test.csv"), withHeader(header, truth.subList(count, count + 4000)));
    double regression =
        Tables.macroF1(
            new TriangleRegression(folder).predict(labels, test, folder.resolve("regression.csv")),
            test);
    assertThat(regression).isGreaterThan(0.45);
    try (SocialGraph graph = kith.ingest(inputs)) {
      assertThat(run(graph, labels, test, TrainOptions.DEFAULTS).test().macroF1())
          .isGreaterThan(regression);
    }
  }

  private static List<String> withHeader(String header, List<String> rows) {
    List<String> lines = new ArrayList<>(rows);
    lines.addFirst(header);
    return lines;
  }
}
