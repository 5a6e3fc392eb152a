package dev.kith.types;

import dev.kith.baselines.Boosting;
import dev.kith.baselines.Trees;
import dev.kith.features.Clue;
import dev.kith.features.Ego;
import dev.kith.features.FeatureGroup;
import dev.kith.features.OwnFacts;
import dev.kith.features.TieScores;

/** XGBoost on a tie's own interactions and its ends' attributes, with no look at the graph. */
final class PlainXgb extends TreeMethod {
  private static final int ROUNDS = 120;

  /** Below so many rows, deep trees would learn each by heart. */
  private static final int ROWS_FOR_DEPTH = 20_000;

  private final int types;

  PlainXgb(int types) {
    this.types = types;
  }

  @Override
  public int floatsPerCase(Ego ego) {
    return 8 * new OwnFacts(ego).width();
  }

  @Override
  FoldTrees grow(TrainingSet training) {
    HalfRows rows = HeldOut.features(training, OwnFacts::new);
    Fit examples = new Fit(training.rows(), rows::copy);
    for (int row = 0; row < training.rows(); row++) {
      int type = training.type(row);
      examples.set(row, type, type + 1, training.typeWeights().get(type), training.fold(row));
    }
    int depth = training.rows() < ROWS_FOR_DEPTH ? 4 : 6;
    Boosting settings =
        new Boosting(rows.width(), types, ROUNDS, depth, training.job().seed("trees"));
    return new FoldTrees(examples, settings, training.job().workers());
  }

  @Override
  FeatureGroup features(Ego ego, Trees trees) {
    return new TieScores(
        ego, new OwnFacts(ego), trees, new Clue("their interactions and attributes", types));
  }
}
