package dev.kith.types;

import dev.kith.baselines.Boosting;
import dev.kith.baselines.Trees;
import dev.kith.features.Columns;
import dev.kith.features.Ego;
import dev.kith.features.FeatureGroup;
import dev.kith.features.Joined;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelView;
import dev.kith.models.CrossFit;
import java.util.Map;
import java.util.function.Function;

/** A method in which boosted trees give scores, and a regression reads those. */
abstract class TreeMethod implements TypeMethod {
  abstract FoldTrees grow(TrainingSet training);

  /** What the regression reads. */
  abstract FeatureGroup features(Ego ego, Trees trees);

  @Override
  public boolean usesLabels() {
    return false;
  }

  @Override
  public void check(Columns columns, KnownLabels labels) {
    Boosting.requireLibrary();
  }

  @Override
  public Fitted fit(TrainingSet training) {
    try (FoldTrees trees = grow(training)) {
      HalfRows rows =
          HeldOut.features(
              training, _ -> Joined.NOTHING, (ego, fold) -> features(ego, trees.without(fold)));
      FeatureGroup unloaded = features(training.scoring().newEgo(), trees.without(0));
      CrossFit.Result regression = Regression.fit(training, unloaded.clues(), rows);
      byte[] scores = HeldOut.scores(training, regression, rows::copy);
      return new Fitted(Map.of(Regression.NETWORK, regression.whole()), scores, scores)
          .withNote(trees.whole());
    }
  }

  @Override
  public <T> T apply(
      Scoring scoring, TypeModel model, LabelView labels, Function<Scoring.Stage, T> use) {
    try (Trees trees = model.note(FoldTrees.Saved.class).open()) {
      return use.apply(
          new Scoring.Stage(
              TypeModel.network(model.networks(), Regression.NETWORK),
              ego -> features(ego, trees)));
    }
  }
}
