package dev.kith.types;

import dev.kith.baselines.Factors;
import dev.kith.baselines.Topics;
import dev.kith.features.Columns;
import dev.kith.features.Ego;
import dev.kith.features.FeatureGroup;
import dev.kith.job.ArcColumn;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelView;
import dev.kith.models.CrossFit;
import dev.kith.models.Mlp;
import dev.kith.models.Network;
import dev.kith.models.Recipe;
import dev.kith.storage.api.UsageException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Economix: factorises the ties' interactions, and a small network classifies the factors. */
record Economix(int classes) implements TypeMethod {
  private static final String TOPICS = "topics";
  private static final String NETWORK = "classifier";

  /** Finding the topics takes time by the cube of this. */
  private static final int MOST_KINDS = 200;

  @Override
  public boolean usesLabels() {
    return false;
  }

  @Override
  public int floatsPerCase(Ego ego) {
    return 4 * Topics.COUNT;
  }

  @Override
  public void check(Columns columns, KnownLabels labels) {
    int kinds = columns.encoding().interactions().size();
    if (kinds == 0 || kinds > MOST_KINDS) {
      throw new UsageException(
          "The method economix needs from 1 to "
              + MOST_KINDS
              + " columns of interactions, and the graph has "
              + kinds
              + ".");
    }
  }

  @Override
  public Fitted fit(TrainingSet training) {
    Scoring scoring = training.scoring();
    Network topics = Topics.find(training.job(), scoring.columns());
    try (ArcColumn first = Factors.firstStep(training.job(), scoring.columns(), topics)) {
      Function<Ego, FeatureGroup> features = features(topics, first);
      HalfRows rows = HeldOut.features(training, features);
      CrossFit.Result result =
          Fit.ofEveryRow(training, rows::copy)
              .crossFit(
                  "Training on the factors",
                  training.job().workers(),
                  new Mlp(rows.width(), List.of(64), classes),
                  new Recipe(128, 0.003, 0.3, 0, 0, 3000, training.job().seed(NETWORK)));
      training.diagnose("Classifier", result, rows::copy, features.apply(scoring.newEgo()).clues());
      byte[] scores = HeldOut.scores(training, result, rows::copy);
      return new Fitted(Map.of(TOPICS, topics, NETWORK, result.whole()), scores, scores);
    }
  }

  private static Function<Ego, FeatureGroup> features(Network topics, ArcColumn first) {
    return ego -> new Factors(ego.network(), ego.columns(), topics, first);
  }

  @Override
  public <T> T apply(
      Scoring scoring, TypeModel model, LabelView labels, Function<Scoring.Stage, T> use) {
    // Shards take the passes in one order, whichever needs which.
    scoring.division().complete();
    Network topics = TypeModel.network(model.networks(), TOPICS);
    try (ArcColumn first = Factors.firstStep(scoring.job(), scoring.columns(), topics)) {
      return use.apply(
          new Scoring.Stage(TypeModel.network(model.networks(), NETWORK), features(topics, first)));
    }
  }
}
