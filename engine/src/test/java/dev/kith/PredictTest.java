package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.api.Decision;
import dev.kith.api.Drift;
import dev.kith.api.Method;
import dev.kith.api.PredictOptions;
import dev.kith.api.PredictSummary;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.UsageException;
import dev.kith.testing.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What one trained model writes, under each option and on other graphs. */
class PredictTest {
  @TempDir static Path home;
  private static final List<String> notices = new CopyOnWriteArrayList<>();
  private static Kith kith;
  private static SocialGraph graph;
  private static LabelSet labels;
  private static Model model;
  private static Path plain;
  private static PredictSummary summary;

  @TempDir Path folder;
  private PredictOptions options;

  @BeforeAll
  static void train() {
    Listener listener =
        new Listener() {
          @Override
          public void notice(String message) {
            notices.add(message);
          }
        };
    kith = Kith.start(Settings.defaults().withTempDir(home).withListener(listener));
    graph = kith.ingest(Tables.generate(home, 20_000, 1, generate -> generate.withSubtypes(true)));
    labels = graph.readLabels(home.resolve("labels.csv"), ReadOptions.DEFAULTS);
    model = graph.train(labels, TrainOptions.DEFAULTS);
    plain = home.resolve("plain.csv");
    summary = graph.predict(model, labels, PredictOptions.to(plain));
  }

  @AfterAll
  static void close() {
    graph.close();
    kith.close();
  }

  @BeforeEach
  void chooseOutput() {
    options = PredictOptions.to(folder.resolve("out.csv"));
    notices.clear();
  }

  private static double number(Map<String, String> row, String column) {
    return Double.parseDouble(row.get(column));
  }

  @Test
  void everyEdgeHasOneRowWithTheLesserIdFirstAndProbabilitiesThatAddUp() {
    assertThat(Tables.lines(plain).getFirst())
        .isEqualTo(
            "source,target,type,confidence,given,p_colleague,p_family,p_other,p_schoolmate,subtype,subtype_confidence");
    assertThat(Tables.byPair(plain).keySet())
        .isEqualTo(Tables.byPair(home.resolve("edges.csv")).keySet());
    assertThat(summary.rows()).isEqualTo(graph.info().edges());
    for (Map<String, String> row : Tables.rows(plain)) {
      assertThat(number(row, "source")).isLessThan(number(row, "target"));
      assertThat(row.get("confidence")).isEqualTo(row.get("p_" + row.get("type")));
      assertThat(model.info().types().stream().mapToDouble(type -> number(row, "p_" + type)).sum())
          .isCloseTo(1, within(3e-4));
    }
  }

  @Test
  void labelledEdgesKeepTheirLabelsAndGainMissingSubtypes() {
    Map<String, Map<String, String>> predicted = Tables.byPair(plain);
    Map<String, Map<String, String>> given = Tables.byPair(home.resolve("labels.csv"));
    assertThat(summary.given()).isEqualTo(given.size());
    predicted.forEach((pair, row) ->
        assertThat(row.get("given")).isEqualTo(String.valueOf(given.containsKey(pair))));
    given.forEach((pair, label) -> {
      assertThat(predicted.get(pair).get("type")).isEqualTo(label.get("type"));
      assertThat(predicted.get(pair).get("subtype")).isNotEmpty().startsWith(label.get("subtype"));
    });
  }

  @Test
  void subtypesBelongToTheirTypesAndBeatTheCommonestOne() {
    Map<String, Map<String, String>> predicted = Tables.byPair(plain);
    for (Map<String, String> row : predicted.values()) {
      assertThat(model.info().subtypes().get(row.get("type"))).contains(row.get("subtype"));
      assertThat(number(row, "subtype_confidence")).isLessThanOrEqualTo(number(row, "confidence"));
    }
    List<Map<String, String>> truth = Tables.rows(home.resolve("truth.csv"));
    long right =
        truth.stream()
            .filter(
                row -> row.get("subtype").equals(predicted.get(Tables.pair(row)).get("subtype")))
            .count();
    assertThat(right).isGreaterThan(truth.size() / 2);
  }

  @Test
  void probabilitiesAddUpToTheSharesOfTypes() {
    Map<String, Map<String, String>> predicted = Tables.byPair(plain);
    List<Map<String, String>> truth = Tables.rows(home.resolve("truth.csv"));
    for (String type : model.info().types()) {
      double expected =
          truth.stream()
              .mapToDouble(row -> number(predicted.get(Tables.pair(row)), "p_" + type))
              .average()
              .orElseThrow();
      assertThat(expected)
          .isCloseTo(
              (double) truth.stream().filter(row -> row.get("type").equals(type)).count()
                  / truth.size(),
              within(0.03));
    }
  }

  @Test
  void doubtfulEdgesAreLeftUntyped() {
    PredictSummary careful = graph.predict(model, labels, options.withMinConfidence(0.80005));
    List<Map<String, String>> rows = Tables.rows(options.out());
    assertThat(rows)
        .allMatch(row -> row.get("type").isEmpty() == number(row, "confidence") < 0.80005);
    assertThat(careful.untyped())
        .isPositive()
        .isEqualTo(rows.stream().filter(row -> row.get("type").isEmpty()).count());
  }

  @Test
  void theLikeliestDecisionTakesTheHighestProbability() {
    graph.predict(model, labels, options.withDecision(Decision.LIKELIEST));
    assertThat(Tables.rows(options.out()))
        .isNotEqualTo(Tables.rows(plain))
        .allMatch(row ->
            model.info().types().stream()
                .allMatch(type -> number(row, "p_" + type) <= number(row, "confidence")));
  }

  private static String afterPair(String line) {
    return line.split(",", 3)[2];
  }

  @Test
  void bothDirectionsAgree() {
    graph.predict(model, labels, options.withBothDirections(true));
    List<String> once = Tables.lines(plain);
    List<String> twice = Tables.lines(options.out());
    assertThat(twice).hasSize(2 * once.size() - 1);
    once.removeFirst();
    assertThat(
            new HashSet<>(twice)
                .containsAll(
                    once.stream()
                        .map(line -> line.replaceFirst("^(\\d+),(\\d+)", "$2,$1"))
                        .toList()))
        .isTrue();
  }

  @Test
  void pairsKeepTheirOrderAndDirectionAndNonEdgesAreEmpty() {
    String[] late = Tables.lines(plain).get(900).split(",", 3);
    String early =
        Tables.lines(plain).stream()
            .filter(line -> line.contains("true"))
            .findFirst()
            .orElseThrow();
    String earlyPair = early.substring(0, early.length() - afterPair(early).length() - 1);
    Path pairs =
        Tables.write(
            folder.resolve("pairs.csv"),
            "source,target",
            late[1] + "," + late[0],
            "nobody," + late[0],
            earlyPair,
            earlyPair);
    assertThat(graph.predict(model, labels, options.withPairs(pairs)).notEdges()).isEqualTo(1);
    assertThat(Tables.lines(options.out()).subList(1, 5))
        .containsExactly(
            late[1] + "," + late[0] + "," + late[2],
            "nobody," + late[0] + ",,,false,,,,,,",
            early,
            early);
    PredictOptions parquet = PredictOptions.to(folder.resolve("pairs.parquet")).withPairs(pairs);
    assertThat(graph.predict(model, labels, parquet).notEdges()).isEqualTo(1);
  }

  @Test
  void labelsOfUnknownTypesAreKeptAndOtherSpellingsMatch() {
    List<String> edges = Tables.rows(plain).stream().limit(2).map(Tables::pair).toList();
    Path file =
        Tables.write(
            folder.resolve("labels.csv"),
            "source,target,type",
            edges.get(0) + ",rival",
            edges.get(1) + ",FAMILY");
    graph.predict(model, graph.readLabels(file, ReadOptions.DEFAULTS), options);
    assertThat(Tables.rows(options.out()).stream().limit(2).map(row -> row.get("type")))
        .containsExactly("rival", "family");
    assertThat(notices).singleElement().asString().contains("rival");
  }

  @Test
  void aResultNeverReplacesAnInput() {
    for (String input : List.of("labels.csv", "edges.csv", "nodes.csv")) {
      assertThatThrownBy(() ->
              graph.predict(model, labels, PredictOptions.to(home.resolve(".").resolve(input))))
          .isInstanceOf(UsageException.class);
      assertThatThrownBy(() -> kith.save(model, home.resolve(input)))
          .hasMessageContaining("would replace");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"KITH", "LOCEC_CNN", "LOCEC_XGB"})
  void aModelServesAnotherGraphWithoutLabels(Method method) {
    Model trained = graph.train(labels, Tables.QUICK.withMethod(method).resetInapplicable());
    try (SocialGraph other =
        kith.ingest(Tables.generate(folder, 20_000, 2, generate -> generate.withTextIds(true)))) {
      assertThat(other.predict(trained, options).drift().score()).isLessThan(Drift.NOTABLE / 2);
      assertThatThrownBy(() -> other.train(labels, TrainOptions.DEFAULTS))
          .hasMessageContaining("another graph");
    }
    assertThat(notices).isEmpty();
    assertThat(Tables.macroF1(options.out(), folder.resolve("truth.csv")))
        .isGreaterThan(method == Method.KITH ? 0.7 : 0.45);
  }

  @Test
  void extraColumnsAreIgnoredAndMissingOnesNamed() {
    List<String> edges = Tables.lines(home.resolve("edges.csv"));
    edges.replaceAll(line -> line + (line.startsWith("source") ? ",aardvarks" : ",7"));
    Inputs wider = Tables.inputs(home);
    try (SocialGraph other =
        kith.ingest(
            Inputs.ofEdges(Tables.write(folder.resolve("wider.csv"), edges))
                .withNodes(wider.nodes()))) {
      other.predict(
          model, other.readLabels(home.resolve("labels.csv"), ReadOptions.DEFAULTS), options);
      assertThat(options.out()).hasSameBinaryContentAs(plain);
    }
    try (SocialGraph other = kith.ingest(wider.withNodes(null))) {
      assertThatThrownBy(() -> other.predict(model, options))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("\"age\"");
    }
  }

  @Test
  void recodedOrEmptiedAttributesAreDrift() {
    for (String recoded : List.of("$1,unheard-of-$2,$3", "$1,$2,1$3", "$1,,")) {
      List<String> nodes = new ArrayList<>(List.of("id,sex,age"));
      Tables.rows(home.resolve("nodes.csv"))
          .forEach(row ->
              nodes.add(
                  String.join(",", row.get("id"), row.get("sex"), row.get("age"))
                      .replaceAll("(.+),(.*),(.*)", recoded)));
      try (SocialGraph other =
          kith.ingest(
              Tables.inputs(home).withNodes(Tables.write(folder.resolve("nodes.csv"), nodes)))) {
        assertThatThrownBy(() -> other.predict(model, options.withMaxDrift(1)))
            .hasMessageContaining("drifted");
      }
    }
  }

  @Test
  void aResultNeverLandsInAFolderOfParts() {
    assertThatThrownBy(() -> Kith.checkOutput(folder.resolve("new/result.csv"), List.of(folder)))
        .hasMessageContaining("input folder");
  }

  @Test
  void driftIsNoticedAndCanFailTheRun() {
    List<String> edges = Tables.lines(home.resolve("edges.csv"));
    String column = edges.getFirst().substring(edges.getFirst().lastIndexOf(',') + 1);
    edges.subList(1, edges.size()).replaceAll(line -> line + "9");
    Inputs inflated =
        Inputs.ofEdges(Tables.write(folder.resolve("inflated.csv"), edges))
            .withNodes(home.resolve("nodes.csv"));
    try (SocialGraph other = kith.ingest(inflated)) {
      assertThatThrownBy(() -> other.predict(model, options.withMaxDrift(1)))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(column);
      assertThat(options.out()).doesNotExist();
      assertThat(other.predict(model, options).drift().feature()).isEqualTo(column);
      assertThat(notices).singleElement().asString().contains("drifted");
    }
    assertThat(summary.drift().score()).isZero();
  }
}
