package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.api.Evidence;
import dev.kith.api.Explanation;
import dev.kith.api.Method;
import dev.kith.api.PredictOptions;
import dev.kith.api.SequenceModel;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.ReadOptions;
import dev.kith.testing.Tables;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Pairs in a random graph, whose type only amount and date together tell: partners send 52 on 14
 * February and 88 on 20 May, and kin the other way round.
 */
class EventMethodsTest {
  private static final int PAIRS = 600;
  private static final TrainOptions CASM = TrainOptions.DEFAULTS.withMethod(Method.CASM);

  @TempDir Path folder;
  private final List<String> notices = new CopyOnWriteArrayList<>();
  private Kith kith;
  private SocialGraph graph;
  private LabelSet labels;

  @BeforeEach
  void start() {
    Listener listener =
        new Listener() {
          @Override
          public void notice(String message) {
            notices.add(message);
          }
        };
    kith = Kith.start(Settings.defaults().withTempDir(folder).withListener(listener));
    graph = year(2019);
    labels = graph.readLabels(folder.resolve("labels.csv"), ReadOptions.DEFAULTS);
  }

  @AfterEach
  void close() {
    kith.close();
  }

  /** Writes a year's events and half of its pairs as labels, the others as truth. */
  private SocialGraph year(int year) {
    Random random = new Random(year);
    List<String> events = new ArrayList<>(List.of("source,target,time,amount"));
    List<String> known = new ArrayList<>(List.of("source,target,type"));
    List<String> truth = new ArrayList<>(known);
    for (int i = 0; i < PAIRS; i++) {
      String pair = i + "," + (PAIRS + random.nextInt(PAIRS));
      boolean partners = random.nextBoolean();
      events.add(pair + "," + year + "-02-14T12:00," + (partners ? 52 : 88));
      events.add(pair + "," + year + "-05-20T12:00," + (partners ? 88 : 52));
      LocalDate any = LocalDate.ofYearDay(year, 1 + random.nextInt(365));
      events.add(pair + "," + any + "T12:00," + random.nextInt(year - 1000) / 10.0);
      (i % 2 == 0 ? known : truth).add(pair + (partners ? ",partners" : ",kin"));
    }
    Tables.write(folder.resolve("labels.csv"), known);
    Tables.write(folder.resolve("truth.csv"), truth);
    return kith.ingest(Inputs.ofEvents(Tables.write(folder.resolve(year + ".csv"), events)));
  }

  private double macroF1(SocialGraph on, Model model) {
    on.predict(model, PredictOptions.to(folder.resolve("out.csv")));
    return Tables.macroF1(folder.resolve("out.csv"), folder.resolve("truth.csv"));
  }

  private Model saved(Model model) {
    kith.save(model, folder.resolve("model"));
    return kith.loadModel(folder.resolve("model"));
  }

  @Test
  void theDefaultNeedsDatesHereAndCarriesThemOverToTheNextYear() {
    Model dated = saved(graph.train(labels, TrainOptions.DEFAULTS));
    Model undated =
        graph.train(
            labels,
            TrainOptions.DEFAULTS.withEvidence(EnumSet.complementOf(EnumSet.of(Evidence.DATES))));
    assertThat(macroF1(graph, dated)).isGreaterThan(0.95);
    assertThat(macroF1(graph, undated)).isLessThan(0.65);
    assertThat(macroF1(year(2020), dated)).isGreaterThan(0.95);
  }

  @Test
  void casmAttendsAndServesAnotherStoreWithoutItsUsers() {
    Model model = saved(graph.train(labels, CASM));
    assertThat(macroF1(graph, model)).isGreaterThan(0.95);
    assertThat(notices).noneMatch(notice -> notice.contains("embeddings"));

    var pair = Tables.rows(folder.resolve("truth.csv")).getFirst();
    try (ClassifiedGraph classified = graph.classified(model)) {
      Explanation tie = classified.explain(pair.get("source"), pair.get("target"));
      assertThat(tie.events()).hasSize(3);
      assertThat(tie.events().stream().mapToDouble(Explanation.Event::attention).sum())
          .isCloseTo(1, within(1e-4));
      assertThat(tie.evidence().reasons().getFirst().name()).contains("sequence");
    }

    assertThat(macroF1(year(2020), model)).isGreaterThan(0.9);
    assertThat(notices).anyMatch(notice -> notice.contains("belong to another store"));
  }

  /** The networks themselves are checked against their equations elsewhere. */
  @ParameterizedTest
  @EnumSource(names = {"CROSS_ATTENTION", "LOGISTIC"})
  void aMeanOfVectorsCannotPairAmountsWithDatesAndTheCrossLayerCan(SequenceModel baseline) {
    TrainOptions options =
        CASM.withSequenceModel(baseline).withEvidence(EnumSet.of(Evidence.PROFILE));
    double score = macroF1(graph, saved(graph.train(labels, options)));
    assertThat(score > 0.8).as("macro-F1 %s", score).isEqualTo(baseline != SequenceModel.LOGISTIC);
  }

  @Test
  void aGraphWithoutEventsIsRefused() {
    Path edges = Tables.write(folder.resolve("edges.csv"), "source,target,type", "1,2,a", "2,3,b");
    SocialGraph bare = kith.ingest(Inputs.ofEdges(edges));
    assertThatThrownBy(() -> bare.train(bare.readLabels(edges, ReadOptions.DEFAULTS), CASM))
        .hasMessageContaining("--events");
  }
}
