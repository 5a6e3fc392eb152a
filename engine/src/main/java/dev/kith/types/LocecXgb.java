package dev.kith.types;

import dev.kith.baselines.Boosting;
import dev.kith.baselines.Trees;
import dev.kith.features.CommunityMoments;
import dev.kith.features.CommunityScores;
import dev.kith.features.Ego;
import dev.kith.features.FeatureGroup;
import dev.kith.features.Joined;
import dev.kith.features.Tightness;
import java.util.List;

/**
 * LoCEC with XGBoost in place of CommCNN, on the means and deviations of each community's members.
 */
final class LocecXgb extends TreeMethod {
  private static final int ROUNDS = 60;
  private static final int DEPTH = 4;

  private final int types;

  LocecXgb(int types) {
    this.types = types;
  }

  @Override
  public int floatsPerCase(Ego ego) {
    return 2 * (1 + types);
  }

  @Override
  FoldTrees grow(TrainingSet training) {
    CommunityExamples communities =
        new CommunityExamples(training, CommunityMoments::new, training.rows());
    Boosting settings =
        new Boosting(communities.cells(), types, ROUNDS, DEPTH, training.job().seed("trees"));
    return new FoldTrees(communities.byFold(), settings, training.job().workers());
  }

  @Override
  FeatureGroup features(Ego ego, Trees trees) {
    return new Joined(
        List.of(
            new Tightness(ego), new CommunityScores(ego, new CommunityMoments(ego), trees, types)));
  }
}
