package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.api.CrossValidation;
import dev.kith.api.CrossValidationOptions;
import dev.kith.api.Evidence;
import dev.kith.api.Method;
import dev.kith.api.PredictOptions;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.api.Validation;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.testing.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TrainTest {
  @TempDir Path folder;
  private Kith kith;
  private Path labelFile;
  private Path out;

  @BeforeEach
  void start() {
    kith = Kith.start(Settings.defaults().withTempDir(folder));
    labelFile = folder.resolve("labels.csv");
    out = folder.resolve("out.csv");
  }

  @AfterEach
  void close() {
    kith.close();
  }

  private Validation run(Inputs inputs, TrainOptions options) {
    try (SocialGraph graph = kith.ingest(inputs)) {
      LabelSet labels = graph.readLabels(labelFile, ReadOptions.DEFAULTS);
      Model model = graph.train(labels, options);
      graph.predict(model, labels, PredictOptions.to(out));
      return model.info().validation();
    }
  }

  @ParameterizedTest
  @EnumSource(
      names = {"CASM", "GROUP_NAMES"},
      mode = EnumSource.Mode.EXCLUDE)
  void withShuffledLabelsValidationIsAtChance(Method method) {
    Inputs inputs = Tables.generate(folder, 20_000, 1);
    Tables.shuffleTypes(labelFile);
    Validation validation = run(inputs, Tables.QUICK.withMethod(method).resetInapplicable());
    for (Validation.Estimate estimate : List.of(validation.nearLabels(), validation.unasked())) {
      assertThat(estimate.scores().macroAuc()).isCloseTo(0.5, within(0.03));
      assertThat(estimate.scores().macroF1()).isLessThan(0.27);
      assertThat(estimate.scores().accuracy()).isLessThan(estimate.majorityAccuracy() + 0.01);
    }
  }

  /**
   * Each reporter calls all their ties one random thing. Only a leak could predict a stranger's.
   */
  @Test
  void whatOnlyTheReporterKnowsHelpsNearLabelsAndNotForPeopleNobodyAsked() {
    Inputs inputs = Tables.generate(folder, 30_000, 1, options -> options.withSubtypes(true));
    List<String> lines = new ArrayList<>(List.of("source,target,type,reporter"));
    for (var row : Tables.rows(labelFile)) {
      boolean warm = new Random(31L * row.get("reporter").hashCode()).ints(3, 0, 2).sum() % 2 == 0;
      lines.add(Tables.pair(row) + (warm ? ",warm," : ",cold,") + row.get("reporter"));
    }
    Tables.write(labelFile, lines);
    Validation validation = run(inputs, TrainOptions.DEFAULTS);
    assertThat(validation.nearLabels().scores().macroF1()).isGreaterThan(0.75);
    assertThat(validation.unasked().scores().macroAuc()).isLessThan(0.6);
    assertThat(validation.unasked().share()).isEqualTo(1);
  }

  /** The leaves are alike, so all that could tell their labels is the ego's total less one. */
  @Test
  void labelsAtOnePersonDoNotGiveThemselvesAway() {
    List<String> edges = IntStream.range(1, 60).mapToObj(leaf -> "0," + leaf).toList();
    Tables.write(
        labelFile,
        Stream.concat(
                Stream.of("source,target,type"),
                IntStream.range(0, 19).mapToObj(i -> edges.get(i) + "," + "ab".charAt(i % 2)))
            .toList());
    Validation validation =
        run(Inputs.ofEdges(Tables.write(folder.resolve("edges.csv"), edges)), Tables.QUICK);
    assertThat(validation.nearLabels().scores().accuracy()).isLessThan(0.6);
  }

  @Test
  void coinFlipsOfAFewReportersValidateAtChance() {
    Inputs inputs = Tables.generate(folder, 3000, 1, options -> options.withSubtypes(true));
    List<Map<String, String>> survey = Tables.rows(labelFile);
    List<String> reporters = survey.stream().map(row -> row.get("reporter")).distinct().toList();
    Random random = new Random(1);
    double accuracy = 0;
    for (int draw = 0; draw < 3; draw++) {
      List<String> few = reporters.subList(4 * draw, 4 * draw + 4 + draw);
      Stream<String> flips =
          survey.stream()
              .filter(row -> few.contains(row.get("reporter")))
              .map(row -> Tables.pair(row) + (random.nextBoolean() ? ",heads" : ",tails"));
      Tables.write(labelFile, Stream.concat(Stream.of("source,target,type"), flips).toList());
      accuracy += run(inputs, Tables.QUICK).nearLabels().scores().accuracy() / 3;
    }
    assertThat(accuracy).isLessThan(0.56);
  }

  @Test
  void validationForPeopleNobodyAskedMatchesTheirScore() {
    Validation.Estimate unasked =
        run(Tables.generate(folder, 40_000, 4), TrainOptions.DEFAULTS).unasked();
    assertThat(unasked.scores().macroF1())
        .isCloseTo(Tables.macroF1(out, folder.resolve("truth.csv")), within(0.04))
        .isBetween(unasked.macroF1().low(), unasked.macroF1().high());
    assertThat(unasked.scores().calibrationError()).isLessThan(0.05);
  }

  @ParameterizedTest
  @EnumSource(names = {"KITH", "LOCEC_CNN", "LOCEC_XGB"})
  void structureAloneIsEnough(Method method) {
    Inputs bare =
        Tables.generate(folder, 20_000, 1, options -> options.withInteractions(0)).withNodes(null);
    Validation validation = run(bare, TrainOptions.DEFAULTS.withMethod(method));
    assertThat(Tables.macroF1(out, folder.resolve("truth.csv")))
        .isGreaterThan(validation.unasked().majorityMacroF1() + 0.15);
  }

  /** Fifty villages of ten, each its own type and told apart by labels alone. */
  @Test
  void fiftyTypesSpreadThroughTheirCircles() {
    Random random = new Random(1);
    List<String> edges = new ArrayList<>();
    List<String> labels = new ArrayList<>(List.of("source,target,type"));
    List<String> truth = new ArrayList<>(labels);
    for (int a = 0; a < 1000; a++) {
      for (int b = a + 1; b / 10 == a / 10; b++) {
        edges.add(a + "," + b);
        (random.nextBoolean() ? labels : truth).add(a + "," + b + ",t" + a / 10 % 50);
      }
    }
    Tables.write(labelFile, labels);
    run(Inputs.ofEdges(Tables.write(folder.resolve("edges.csv"), edges)), Tables.QUICK);
    assertThat(Tables.macroF1(out, Tables.write(folder.resolve("truth.csv"), truth)))
        .isGreaterThan(0.95);
  }

  @ParameterizedTest
  @EnumSource(names = {"KITH", "LOCEC_CNN", "LOCEC_XGB"})
  void aHandfulOfLabelsFromOnePersonTrainsAndClaimsNothingAboutOthers(Method method) {
    Inputs inputs =
        Inputs.ofEdges(
            Tables.write(
                folder.resolve("edges.csv"), "1,2", "1,3", "1,4", "1,5", "2,3", "4,5", "5,6"));
    Tables.write(labelFile, "source,target,type", "1,2,a", "1,3,a", "1,4,b", "1,5,b");
    assertThat(run(inputs, Tables.QUICK.withMethod(method).resetInapplicable()).unasked()).isNull();
    assertThat(Tables.rows(out))
        .hasSize(7)
        .allMatch(row -> Set.of("a", "b").contains(row.get("type")));

    Tables.write(labelFile, "source,target,type", "1,2,a", "1,3,A");
    assertThatThrownBy(() -> run(inputs, TrainOptions.DEFAULTS))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("two types");
  }

  @Test
  void moreColumnsThanCommCnnTakesAreRefused() {
    String names = IntStream.range(0, 700).mapToObj(i -> ",c" + i).collect(Collectors.joining());
    String counts = ",1".repeat(700);
    Path edges =
        Tables.write(
            folder.resolve("edges.csv"), "source,target" + names, "1,2" + counts, "1,3" + counts);
    Tables.write(labelFile, "source,target,type", "1,2,a", "1,3,b");
    assertThatThrownBy(() -> run(Inputs.ofEdges(edges), TrainOptions.DEFAULTS.withMatrixRows(100)))
        .hasMessageContainingAll("700 columns", "at most 655", "--matrix-rows");
  }

  @Test
  void anyEvidenceCanStandAlone() {
    Inputs inputs = Tables.generate(folder, 6000, 1);
    for (Evidence alone : EnumSet.range(Evidence.TRIANGLES, Evidence.CIRCLES)) {
      Validation.Estimate estimate =
          run(inputs, Tables.QUICK.withEvidence(EnumSet.of(alone)).resetInapplicable())
              .nearLabels();
      assertThat(estimate.scores().macroF1())
          .as("%s", alone)
          .isGreaterThan(estimate.majorityMacroF1() + 0.1);
    }
  }

  @ParameterizedTest
  @EnumSource
  void crossValidationPredictsEachLabelOnceARepeatAndScoresWhatItWrites(
      CrossValidationOptions.Split split) {
    try (SocialGraph graph =
        kith.ingest(Tables.generate(folder, 6000, 1, options -> options.withSurveyShare(0.5)))) {
      LabelSet labels = graph.readLabels(labelFile, ReadOptions.DEFAULTS);
      CrossValidation result =
          graph.crossValidate(labels, Tables.QUICK, new CrossValidationOptions(split, 2, 2, out));
      assertThat(result.scores().rows()).isEqualTo(2L * labels.summary().labelled());
      List<String> lines = Tables.lines(out);
      assertThat(lines).noneMatch(line -> line.contains("true"));
      lines.removeIf(line -> line.matches(".*,1,\\d"));
      assertThat(result.repeats().get(1).macroF1())
          .isCloseTo(Tables.macroF1(Tables.write(out, lines), labelFile), within(1e-9))
          .isBetween(0.5, 0.99);
    }
  }
}
