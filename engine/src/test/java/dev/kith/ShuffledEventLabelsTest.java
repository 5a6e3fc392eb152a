package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.api.GenerateOptions.Table;
import dev.kith.api.Method;
import dev.kith.api.SequenceModel;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.api.Validation;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.testing.Tables;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A permutation test: only target leakage could validate above chance on shuffled labels. */
class ShuffledEventLabelsTest {
  @TempDir Path directory;

  static Stream<TrainOptions> listOptions() {
    TrainOptions casm = TrainOptions.DEFAULTS.withMethod(Method.CASM);
    return Stream.of(
        TrainOptions.DEFAULTS.withMatrixRows(3),
        casm,
        casm.withSequenceModel(SequenceModel.LOGISTIC));
  }

  @ParameterizedTest
  @MethodSource("listOptions")
  void validationIsAtChance(TrainOptions options) {
    Inputs inputs =
        Tables.generate(
                directory,
                8_000,
                1,
                defaults ->
                    defaults
                        .withSurveyShare(0.25)
                        .withEvents(20_000)
                        .withTables(
                            EnumSet.of(Table.EDGES, Table.NODES, Table.LABELS, Table.EVENTS)))
            .withEvents(directory.resolve("events.csv"));
    try (Kith kith = Kith.start(Settings.defaults().withTempDir(directory))) {
      SocialGraph graph = kith.ingest(inputs);
      LabelSet labels =
          graph.readLabels(
              Tables.shuffleTypes(directory.resolve("labels.csv")), ReadOptions.DEFAULTS);

      Validation validation = graph.train(labels, options).info().validation();

      for (Validation.Estimate estimate : List.of(validation.nearLabels(), validation.unasked())) {
        assertThat(estimate.scores().macroAuc()).isCloseTo(0.5, within(0.03));
        assertThat(estimate.scores().macroF1()).isLessThan(0.28);
        assertThat(estimate.scores().accuracy()).isLessThan(estimate.majorityAccuracy() + 0.01);
      }
    }
  }
}
