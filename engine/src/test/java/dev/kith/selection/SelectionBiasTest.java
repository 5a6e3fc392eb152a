package dev.kith.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.Model;
import dev.kith.SocialGraph;
import dev.kith.api.PredictOptions;
import dev.kith.api.SelectionBias;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.api.Validation;
import dev.kith.labels.KnownLabels;
import dev.kith.selection.SurveyFixture.Edge;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.ReadOptions;
import dev.kith.testing.Tables;
import dev.kith.testing.TestStore;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SelectionBiasTest {
  @TempDir Path directory;
  private final Random random = new Random(1);
  private SurveyFixture fixture;
  private int hubDegree;

  @BeforeEach
  void generateGraph() {
    fixture = new SurveyFixture(directory, 12_000);
    int[] degrees = fixture.edges.stream().mapToInt(fixture::getMaxDegree).sorted().toArray();
    hubDegree = degrees[degrees.length * 7 / 10];
  }

  private boolean isAtHub(Edge edge) {
    return fixture.getMaxDegree(edge) >= hubDegree;
  }

  private SelectionBias findBias(Set<Edge> labelled, int threadCount) {
    try (TestStore store = TestStore.of(directory, fixture.inputs, threadCount, Listener.NONE)) {
      KnownLabels labels = store.labels(fixture.writeTypes("survey.csv", labelled::contains));
      return new LabelAudit(store.job(), labels, List.of()).getSelectionBias();
    }
  }

  @Test
  void randomSurveysOfAnySizeAreRepresentative() {
    try (TestStore store = TestStore.of(directory, fixture.inputs)) {
      KnownLabels all = store.labels(directory.resolve("labels.csv"));
      for (double fraction : new double[] {0.004, 0.01, 0.03, 0.1, 0.5, 0.9, 1}) {
        for (int repeat = 0; repeat < 5; repeat++) {
          BitSet reporters = new BitSet();
          for (int node = 0; node < store.store().people(); node++) {
            reporters.set(node, random.nextDouble() < fraction);
          }
          KnownLabels survey =
              all.where(
                  label -> reporters.get(all.source(label)) || reporters.get(all.target(label)));

          LabelAudit audit = new LabelAudit(store.job(), survey, List.of());

          assertThat(audit.getSelectionBias()).as("fraction %s", fraction).isNull();
          assertThat(audit.getLeakingColumns()).as("fraction %s", fraction).isNull();
        }
      }
    }
  }

  @Test
  void labelsAtHubsAloneSupportOnlyEdgesAtHubsAtAnyThreadCount() {
    Set<Edge> labelled = fixture.selectEdges(edge -> isAtHub(edge) && random.nextInt(4) == 0);
    double unsupportedCount = fixture.selectEdges(edge -> !isAtHub(edge)).size();

    SelectionBias bias = findBias(labelled, 1);

    assertThat(bias.features()).startsWith("degree");
    assertThat(bias.unsupportedFraction())
        .isCloseTo(unsupportedCount / (fixture.edges.size() - labelled.size()), within(0.03));
    assertThat(findBias(labelled, 3)).isEqualTo(bias);
  }

  @Test
  void reportersWhoEachNameOneTypeGetNoScore() {
    List<String> types = List.of("family", "colleague", "schoolmate");
    Set<Edge> labelled = new HashSet<>();
    for (String reporter : new TreeSet<>(fixture.sampleNodes(0.15, 1))) {
      String type = types.get(random.nextInt(types.size()));
      fixture.selectEdgesAt(Set.of(reporter)).stream()
          .filter(edge -> edge.type().equals(type))
          .forEach(labelled::add);
    }

    SelectionBias bias = findBias(labelled, 1);

    assertThat(bias.hasSupport()).isFalse();
    assertThat(bias.formatMessage()).contains("selection bias in type by reporter");
  }

  @Test
  void reportersWhoLabelARandomPartOfTheirEdgesAreRepresentative() {
    for (double fraction : new double[] {0.03, 0.15, 1}) {
      Set<Edge> surveyed = fixture.selectEdgesAt(fixture.sampleNodes(fraction, 1));
      Set<Edge> labelled =
          fixture.selectEdges(edge -> surveyed.contains(edge) && random.nextInt(3) == 0);
      assertThat(findBias(labelled, 1)).as("fraction %s", fraction).isNull();
    }
  }

  @Test
  void stratumWeightsMatchTheRatioOfTheTwoDistributions() {
    float[] labelled = new float[1000];
    float[] unlabelled = new float[1000];
    Arrays.fill(labelled, 200, 1000, 1);
    Arrays.fill(unlabelled, 0, 500, -1);
    Arrays.fill(unlabelled, 900, 1000, 1);

    PropensityStrata strata = new PropensityStrata(labelled, unlabelled);

    assertThat(strata.getSupportedCount()).isEqualTo(500);
    assertThat(strata.getWeight(0)).isCloseTo(0.8f / 0.2f, within(0.01f));
    assertThat(strata.getWeight(1)).isCloseTo(0.2f / 0.8f, within(0.01f));
  }

  @Test
  void aTypeThatIsLabelledOnlyAtHubsDoesNotInflateTheScore() {
    Set<Edge> labelled =
        fixture.selectEdges(
            edge -> edge.type().equals("colleague") == isAtHub(edge) && random.nextInt(3) == 0);
    Path output = directory.resolve("out.csv");
    try (Kith kith = Kith.start(Settings.defaults().withTempDir(directory))) {
      SocialGraph graph = kith.ingest(fixture.inputs);
      LabelSet labels =
          graph.readLabels(
              fixture.writeTypes("survey.csv", labelled::contains), ReadOptions.DEFAULTS);

      Model model = graph.train(labels, TrainOptions.DEFAULTS.withMatrixRows(3));
      graph.predict(model, labels, PredictOptions.to(output));

      Validation validation = model.info().validation();
      double actualScore =
          Tables.macroF1(output, fixture.writeTypes("test.csv", edge -> !labelled.contains(edge)));
      assertThat(validation.selectionBias().imputedTypes()).contains("colleague");
      assertThat(validation.nearLabels().scores().rows()).isEqualTo(labelled.size());
      assertThat(validation.nearLabels().scores().macroF1()).isCloseTo(actualScore, within(0.1));
    }
  }
}
