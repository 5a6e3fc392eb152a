package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.api.CommunityOptions;
import dev.kith.api.CrossValidationOptions;
import dev.kith.api.Divider;
import dev.kith.api.Explanation;
import dev.kith.api.Method;
import dev.kith.api.PredictOptions;
import dev.kith.api.Rule;
import dev.kith.api.Settings;
import dev.kith.api.Shard;
import dev.kith.api.Study;
import dev.kith.api.StudyOptions;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.testing.Browser;
import dev.kith.testing.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Everyone is in one family of six and one team of six. Four in ten ties interact, in a way that
 * tells their type; the rest can be told only from the ties around them.
 */
class ComparisonMethodsTest {
  private static final int PEOPLE = 360;
  private static final List<Rule> RULES =
      List.of(new Rule("\\bfamily\\b|家", "Family"), new Rule("team \\d", "colleague"));

  @TempDir Path folder;
  private Kith kith;
  private SocialGraph graph;
  private LabelSet labels;
  private Path out;

  @BeforeEach
  void plant() {
    Random random = new Random(1);
    List<String> edges = new ArrayList<>(List.of("source,target,dinners,meetings"));
    List<String> known = new ArrayList<>(List.of("source,target,type"));
    List<String> truth = new ArrayList<>(known);
    List<String> groups = new ArrayList<>(List.of("group,person,name"));
    for (int a = 0; a < PEOPLE; a++) {
      for (int b = a + 1; b < PEOPLE; b++) {
        boolean family = a / 6 == b / 6;
        if (family || a % 60 == b % 60) {
          edges.add(a + "," + b + (random.nextInt(10) >= 4 ? ",0,0" : family ? ",1,0" : ",0,1"));
          (random.nextInt(10) < 6 ? known : truth)
              .add(a + "," + b + (family ? ",family" : ",colleague"));
        }
      }
      groups.add(
          "f" + a / 6 + "," + a + "," + List.of("我的FAMILY群", "一家人", "familyish").get(a / 6 % 3));
      groups.add("t" + a % 60 + "," + a + "," + (a % 2 == 0 ? "Ｔｅａｍ ７" : ""));
    }
    Tables.write(folder.resolve("truth.csv"), truth);
    Tables.write(folder.resolve("groups.csv"), groups);
    kith = Kith.start(Settings.defaults().withTempDir(folder));
    open(
        Inputs.ofEdges(Tables.write(folder.resolve("edges.csv"), edges)),
        Tables.write(folder.resolve("labels.csv"), known));
    out = folder.resolve("out.csv");
  }

  private void open(Inputs inputs, Path labelFile) {
    graph = kith.ingest(inputs, folder.resolve("store" + inputs.files().size()));
    labels = graph.readLabels(labelFile, ReadOptions.DEFAULTS);
  }

  private void openWithGroups() {
    open(
        Inputs.ofEdges(folder.resolve("edges.csv")).withGroups(folder.resolve("groups.csv")),
        folder.resolve("labels.csv"));
  }

  @AfterEach
  void close() {
    kith.close();
  }

  private Model trainAndPredict(TrainOptions options) {
    kith.save(graph.train(labels, options), folder.resolve("model"));
    Model model = kith.loadModel(folder.resolve("model"));
    graph.predict(model, labels, PredictOptions.to(out));
    return model;
  }

  /** XGBoost alone is right on the ties that interact, and on half of the others. */
  @ParameterizedTest
  @CsvSource({"LOCEC_XGB, 0.95, 1", "XGBOOST, 0.6, 0.76", "PROBWP, 0.85, 1", "ECONOMIX, 0.95, 1"})
  void eachMethodFindsWhatItCanSee(Method method, double least, double most) {
    Model model = trainAndPredict(TrainOptions.DEFAULTS.withMethod(method));
    assertThat(Tables.macroF1(out, folder.resolve("truth.csv"))).isBetween(least, most);

    Map<String, String> tie = Tables.rows(folder.resolve("truth.csv")).getFirst();
    try (ClassifiedGraph classified = graph.classified(model)) {
      Explanation why = classified.explain(tie.get("source"), tie.get("target"));
      double moved =
          why.evidence().reasons().stream().mapToDouble(Explanation.Reason::weight).sum();
      assertThat(why.evidence().typical() + moved - why.confidence()).isBetween(-0.02, 0.02);
    }

    try (Kith other =
        Kith.start(Settings.defaults().withThreads(1).withWorkDir(folder.resolve("work")))) {
      SocialGraph again = other.open(folder.resolve("store1"));
      LabelSet same = again.readLabels(folder.resolve("labels.csv"), ReadOptions.DEFAULTS);
      for (String pass : Kith.predictionPasses(method)) {
        again.predictShard(
            model, same, PredictOptions.to(folder.resolve("b.csv")), new Shard(pass, 1, 1));
      }
    }
    assertThat(folder.resolve("b.csv")).hasSameBinaryContentAs(out);
  }

  @Test
  void rulesTypeTheTiesInGroupsThatTheyMatchAndNoOthers() {
    openWithGroups();
    Model model =
        trainAndPredict(TrainOptions.DEFAULTS.withMethod(Method.GROUP_NAMES).withRules(RULES));
    assertThat(Tables.rows(out))
        .filteredOn(row -> row.get("given").equals("false"))
        .isNotEmpty()
        .allSatisfy(row -> {
          int a = Integer.parseInt(row.get("source"));
          boolean family = a / 6 == Integer.parseInt(row.get("target")) / 6;
          assertThat(row.get("type"))
              .isEqualTo(family ? (a / 6 % 3 < 2 ? "family" : "") : a % 2 == 0 ? "colleague" : "");
        });
    assertThat(model.info().validation().nearLabels().scores().types())
        .allSatisfy(type -> assertThat(type.precision()).isEqualTo(1));
  }

  @Test
  void typedCommunitiesTakeAnyDividerIfTheMethodHasNone() {
    openWithGroups();
    Model model =
        trainAndPredict(TrainOptions.DEFAULTS.withMethod(Method.GROUP_NAMES).withRules(RULES));
    CommunityOptions louvain = CommunityOptions.to(out).withDivider(Divider.LOUVAIN);
    assertThat(graph.classified(model).communities(louvain)).isEqualTo(graph.communities(louvain));
  }

  @Test
  void theDefaultTakesRulesAsEvidence() {
    assertThatThrownBy(() -> graph.train(labels, TrainOptions.DEFAULTS.withRules(RULES)))
        .hasMessageContaining("--groups");
    openWithGroups();
    assertThat(
            trainAndPredict(TrainOptions.DEFAULTS.withRules(RULES))
                .info()
                .diagnostics()
                .importance())
        .anyMatch(clue -> clue.group().equals("names of their common groups"));
  }

  @Test
  void aStudyComparesMethodsCommunitiesSharesAndK() {
    Path page = folder.resolve("study.html");
    CrossValidationOptions folds = CrossValidationOptions.DEFAULTS.withFolds(2);
    Study study =
        graph.study(
            labels,
            StudyOptions.of(Method.LOCEC_CNN, Method.PROBWP)
                .withFolds(folds)
                .withLabelShares(List.of(1.0, 0.1))
                .withMatrixRows(List.of(1, 20)),
            page);
    Study.Trial locec = study.methods().getFirst();
    assertThat(locec.result().communities().macroF1()).isGreaterThan(0.9);
    assertThat(study.methods().getLast().result())
        .isEqualTo(
            graph.crossValidate(labels, TrainOptions.DEFAULTS.withMethod(Method.PROBWP), folds));
    assertThat(study.byLabelShare().subList(2, 4))
        .map(trial -> trial.result().scores().macroF1())
        .isSorted();
    assertThat(study.byMatrixRows()).hasSize(2).endsWith(locec);
    assertThat(study.byMatrixRows().getFirst().result().scores().macroF1())
        .isLessThan(locec.result().scores().macroF1());
    try (Browser browser = new Browser()) {
      browser.open(page, 1200);
      assertThat(browser.run("return document.querySelectorAll('.chart svg').length;"))
          .isEqualTo(6L);
      browser.assertQuietAndOffline(page);
    }
  }
}
