package dev.kith;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.api.CrossValidationOptions;
import dev.kith.api.Divider;
import dev.kith.api.Evidence;
import dev.kith.api.Method;
import dev.kith.api.Rule;
import dev.kith.api.SequenceModel;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.UsageException;
import dev.kith.testing.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the API rejects before it trains. */
class TrainingLimitsTest {
  private static final TrainOptions KITH = TrainOptions.DEFAULTS;
  private static final TrainOptions CASM = KITH.withMethod(Method.CASM);

  @TempDir Path directory;
  private Kith kith;
  private SocialGraph graph;

  @BeforeEach
  void startKith() {
    kith = Kith.start(Settings.defaults().withTempDir(directory));
  }

  @AfterEach
  void closeKith() {
    kith.close();
  }

  /** A path graph with an edge for each subtype name under each of two types. */
  private LabelSet readLabels(int subtypeNameCount) {
    List<String> lines = new ArrayList<>(List.of("source,target,type,subtype"));
    for (int node = 0; node < 2 * subtypeNameCount; node++) {
      lines.add("%d,%d,t%d,s%d".formatted(node, node + 1, node % 2, node / 2));
    }
    Path file = Tables.write(directory.resolve("labels.csv"), lines);
    graph = kith.ingest(Inputs.ofEdges(file));
    return graph.readLabels(file, ReadOptions.DEFAULTS);
  }

  private static TrainOptions removeEvidence(TrainOptions options, Evidence group) {
    return options.withEvidence(EnumSet.complementOf(EnumSet.of(group)));
  }

  static Stream<TrainOptions> listInapplicableOptions() {
    return Stream.of(
        KITH.withMethod(Method.XGBOOST).withDivider(Divider.LOUVAIN),
        KITH.withMethod(Method.LOCEC_XGB).withMatrixRows(5),
        removeEvidence(KITH, Evidence.COMM_CNN).withMatrixRows(5),
        KITH.withSequenceModel(SequenceModel.LOGISTIC),
        CASM.withRules(List.of(new Rule("a", "b"))),
        removeEvidence(KITH, Evidence.CROSS),
        removeEvidence(CASM, Evidence.VOTES),
        removeEvidence(CASM.withSequenceModel(SequenceModel.LSTM_MEAN), Evidence.CROSS),
        removeEvidence(KITH.withMethod(Method.PROBWP), Evidence.VOTES));
  }

  @ParameterizedTest
  @MethodSource("listInapplicableOptions")
  void rejectsASettingThatTheMethodLacks(TrainOptions options) {
    LabelSet labels = readLabels(5);

    assertThatThrownBy(() -> graph.train(labels, options))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("does not apply to the method " + options.method());
    assertThatThrownBy(() -> graph.crossValidate(labels, options, CrossValidationOptions.DEFAULTS))
        .hasMessageContaining("does not apply");
    assertThatCode(options.resetInapplicable()::validate).doesNotThrowAnyException();
  }

  @Test
  void rejectsMoreSubtypesThanTrainingTakes() {
    LabelSet labels = readLabels(501);

    assertThatThrownBy(() -> graph.train(labels, KITH))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("1,002 subtypes", "at most 1,000");
  }

  @Test
  void countsASubtypeNameOnceUnderEachType() {
    assertThatThrownBy(() -> readLabels(5_001))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("10,002 subtypes", "at most 10,000");
  }
}
