package dev.kith.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.SocialGraph;
import dev.kith.api.CrossValidation;
import dev.kith.api.CrossValidationOptions;
import dev.kith.api.Method;
import dev.kith.api.ModelInfo;
import dev.kith.api.Rule;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.selection.SurveyFixture.Edge;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.ReadOptions;
import dev.kith.testing.Tables;
import dev.kith.testing.TestStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeakDetectionTest {
  private static final List<Rule> RULES = List.of(new Rule("family", "family"));

  @TempDir Path directory;
  private final Random random = new Random(1);
  private final List<String> notices = new CopyOnWriteArrayList<>();
  private SurveyFixture fixture;
  private Set<String> reporters;
  private Set<Edge> labelled;

  @BeforeEach
  void generateSurvey() {
    fixture = new SurveyFixture(directory, 12_000);
    reporters = fixture.sampleNodes(0.08, 1);
    labelled = fixture.selectEdgesAt(reporters);
  }

  private Path writeLabels() {
    return fixture.writeTypes("survey.csv", labelled::contains);
  }

  private Inputs addColumn(Function<Edge, Object> valueOfEdge) {
    return fixture.inputs.withInteractions(
        fixture.writeTable(
            "joined.csv",
            "source,target,code",
            edge -> Stream.of(edge.formatPair() + "," + valueOfEdge.apply(edge))));
  }

  private Inputs addAttribute(Function<String, Object> valueOfNode) {
    List<String> lines = new ArrayList<>(List.of("id,answer,age"));
    for (String node : fixture.getNodes()) {
      lines.add(node + "," + valueOfNode.apply(node) + "," + random.nextInt(80));
    }
    return fixture.inputs.withNodes(Tables.write(directory.resolve("answers.csv"), lines));
  }

  private List<String> findLeaks(Inputs inputs) {
    try (TestStore store = TestStore.of(directory, inputs)) {
      return new LabelAudit(store.job(), store.labels(writeLabels()), RULES).getLeakingColumns();
    }
  }

  private Kith startKith() {
    Listener listener =
        new Listener() {
          @Override
          public void notice(String message) {
            notices.add(message);
          }
        };
    return Kith.start(Settings.defaults().withTempDir(directory).withListener(listener));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0", "2", "99", "2.5"})
  void findsAJoinedColumnWithAnyPlaceholder(String placeholder) {
    assertThat(findLeaks(addColumn(e -> labelled.contains(e) ? e.getTypeCode() : placeholder)))
        .containsExactly("code");
  }

  @Test
  void namesAColumnThatTheSurveyMayHaveOverwritten() {
    List<Object> codes = labelled.stream().<Object>map(Edge::getTypeCode).sorted().toList();
    Inputs inputs =
        addColumn(edge ->
            labelled.contains(edge) ? edge.getTypeCode() : codes.get(random.nextInt(codes.size())));
    try (Kith kith = startKith();
        SocialGraph graph = kith.ingest(inputs)) {
      graph.train(
          graph.readLabels(writeLabels(), ReadOptions.DEFAULTS),
          TrainOptions.DEFAULTS.withMethod(Method.PROBWP));
    }
    assertThat(notices).anyMatch(notice -> notice.contains("code alone gives the type"));
  }

  @Test
  void findsAColumnOnPartOfTheLabelsOrOnOneType() {
    assertThat(findLeaks(addColumn(e -> labelled.contains(e) && random.nextInt(20) == 0 ? 7 : 0)))
        .containsExactly("code");
    assertThat(findLeaks(addColumn(e -> labelled.contains(e) && e.getTypeCode() == 3 ? 1 : 0)))
        .containsExactly("code");
  }

  @Test
  void findsATypeCodeBesideNoiseOrWithheldLabels() {
    assertThat(
            findLeaks(
                addColumn(e -> labelled.contains(e) ? e.getTypeCode() : random.nextInt(5, 99))))
        .containsExactly("code");
    assertThat(
            findLeaks(
                addColumn(
                    e -> labelled.contains(e) || random.nextInt(5) == 0 ? e.getTypeCode() : 0)))
        .containsExactly("code");
  }

  @Test
  void retainsAPredictiveColumnThatEveryEdgeHas() {
    assertThat(findLeaks(addColumn(Edge::getTypeCode))).isNull();
  }

  @Test
  void retainsTheActivityOfASurveyOfActiveUsers() {
    Set<Edge> active = fixture.selectEdgesAt(fixture.sampleNodes(0.02, 2));
    labelled = fixture.selectEdges(edge -> active.contains(edge) && random.nextInt(3) == 0);

    assertThat(findLeaks(addColumn(e -> active.contains(e) ? random.nextInt(1, 9) : 0))).isNull();
  }

  @Test
  void withNearlyAllEdgesLabelledOnlyATypeCodeLeaks() {
    labelled = fixture.selectEdges(_ -> random.nextInt(100) > 0);

    assertThat(findLeaks(addColumn(e -> labelled.contains(e) ? random.nextInt(9) : 0))).isNull();
    assertThat(findLeaks(addColumn(e -> labelled.contains(e) ? e.getTypeCode() : 0)))
        .containsExactly("code");
  }

  @Test
  void findsAttributesOfReportersOrTheirNeighborsAlone() {
    Set<String> endpoints =
        labelled.stream()
            .flatMap(e -> Stream.of(e.source(), e.target()))
            .collect(Collectors.toSet());

    assertThat(findLeaks(addAttribute(node -> reporters.contains(node) ? random.nextInt(9) : -1)))
        .containsExactly("answer");
    assertThat(
            findLeaks(
                addAttribute(node -> endpoints.contains(node) ? "v" + random.nextInt(4) : "")))
        .containsExactly("answer");
    assertThat(findLeaks(addAttribute(_ -> random.nextInt(10) == 0 ? "rare" : ""))).isNull();
  }

  private Inputs addEvents(boolean withOrdinaryEvents) {
    return fixture.inputs.withEvents(
        fixture.writeTable(
            "gifts.csv",
            "source,target,time,amount",
            edge -> {
              String prefix = edge.formatPair() + ",2020-03-" + random.nextInt(10, 30) + "T12:00,";
              return Stream.concat(
                  Stream.of(prefix + random.nextInt(10, 50)).filter(_ -> withOrdinaryEvents),
                  Stream.of(prefix + edge.getTypeCode()).filter(_ -> labelled.contains(edge)));
            }));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void findsEventsOfLabelledEdgesAlone(boolean withOrdinaryEvents) {
    assertThat(findLeaks(addEvents(withOrdinaryEvents))).containsExactly("events");
  }

  @Test
  void methodsThatDependOnTheLeakingInputRejectIt() {
    Path groups =
        fixture.writeTable(
            "chats.csv",
            "group,person",
            edge ->
                Stream.of(edge.source(), edge.target())
                    .filter(_ -> labelled.contains(edge))
                    .map(node ->
                        edge.type() + " " + edge.source() + " " + edge.target() + "," + node));
    try (Kith kith = startKith()) {
      SocialGraph graph = kith.ingest(addEvents(false).withGroups(groups));
      LabelSet labels = graph.readLabels(writeLabels(), ReadOptions.DEFAULTS);

      for (TrainOptions options :
          List.of(
              TrainOptions.DEFAULTS.withMethod(Method.CASM),
              TrainOptions.DEFAULTS.withMethod(Method.GROUP_NAMES).withRules(RULES))) {
        assertThatThrownBy(() -> graph.train(labels, options))
            .isInstanceOf(BadInputException.class)
            .hasMessageContaining("common_groups, events");
      }
    }
  }

  @Test
  void trainingAndCrossValidationScoreAsIfTheColumnWereAbsent() {
    TrainOptions options = TrainOptions.DEFAULTS.withMethod(Method.ECONOMIX);
    CrossValidationOptions folds = CrossValidationOptions.DEFAULTS.withFolds(2);
    try (Kith kith = startKith()) {
      SocialGraph clean = kith.ingest(fixture.inputs);
      LabelSet cleanLabels = clean.readLabels(writeLabels(), ReadOptions.DEFAULTS);
      SocialGraph graph = kith.ingest(addColumn(e -> labelled.contains(e) ? e.getTypeCode() : 0));
      LabelSet labels = graph.readLabels(writeLabels(), ReadOptions.DEFAULTS);

      ModelInfo model = graph.train(labels, options).info();
      ModelInfo cachedModel = graph.train(labels, options).info();
      CrossValidation result = graph.crossValidate(labels, options, folds);

      assertThat(model.interactions()).isEqualTo(clean.info().interactions());
      assertThat(model.validation().nearLabels())
          .isEqualTo(clean.train(cleanLabels, options).info().validation().nearLabels());
      assertThat(result.scores())
          .isEqualTo(clean.crossValidate(cleanLabels, options, folds).scores());
      assertThat(cachedModel.validation().leakingColumns()).containsExactly("code");
      assertThat(notices).filteredOn(notice -> notice.contains("left out: code")).hasSize(3);
    }
  }
}
