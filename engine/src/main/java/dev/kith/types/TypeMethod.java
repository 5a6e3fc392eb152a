package dev.kith.types;

import dev.kith.api.TrainOptions;
import dev.kith.features.Columns;
import dev.kith.features.Ego;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelView;
import dev.kith.labels.Taxonomy;
import dev.kith.models.Network;
import java.util.Map;
import java.util.function.Function;

/**
 * A way to score arcs: fits that make networks, and the passes that apply them. Division before it,
 * and calibration and combination after it, are the same for all.
 */
interface TypeMethod {
  static TypeMethod of(TrainOptions options, Taxonomy taxonomy) {
    return switch (options.method()) {
      case KITH -> new KithMethod(options, taxonomy);
      case CASM -> new CasmMethod(options, taxonomy);
      case LOCEC_XGB -> new LocecXgb(taxonomy.types().size());
      case XGBOOST -> new PlainXgb(taxonomy.types().size());
      case PROBWP -> new ProbWp(taxonomy.types().size());
      case ECONOMIX -> new Economix(taxonomy.classes());
      case GROUP_NAMES -> new GroupNames(taxonomy);
      case LOCEC_CNN -> new LocecCnn(options, taxonomy);
    };
  }

  /** Whether it reads the known labels. */
  boolean usesLabels();

  /** Whether labels anywhere in the graph, and not only those nearby, bear on a tie. */
  default boolean readsFarLabels() {
    return false;
  }

  /** Whether the best score stands as it is, and a tie with no best one gets no type. */
  default boolean decidesByRule() {
    return false;
  }

  /** Refuses, before any long work, what the method cannot do. */
  default void check(Columns columns, KnownLabels labels) {}

  /** About how many floats {@link #fit} keeps for each labelled edge. */
  int floatsPerCase(Ego ego);

  Fitted fit(TrainingSet training);

  /** Runs the passes that come before the last, then hands the last stage to {@code use}. */
  <T> T apply(Scoring scoring, TypeModel model, LabelView labels, Function<Scoring.Stage, T> use);

  /**
   * The networks, and the quantised scores of every training row from networks that never saw its
   * fold.
   *
   * @param nearLabels with the row's own label hidden
   * @param unasked with all labels of its reporter hidden
   */
  @SuppressWarnings("ArrayRecordComponent") // Handed over once and never compared.
  record Fitted(Map<String, Network> networks, String note, byte[] nearLabels, byte[] unasked) {
    Fitted(Map<String, Network> networks, byte[] nearLabels, byte[] unasked) {
      this(networks, "", nearLabels, unasked);
    }

    /** With what the method keeps besides networks, for {@link TypeModel#note} to give back. */
    Fitted withNote(Record content) {
      return new Fitted(networks, TypeModel.JSON.toJson(content), nearLabels, unasked);
    }
  }
}
