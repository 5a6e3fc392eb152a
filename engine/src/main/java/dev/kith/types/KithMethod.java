package dev.kith.types;

import dev.kith.api.Evidence;
import dev.kith.api.TrainOptions;
import dev.kith.events.Log;
import dev.kith.features.Ego;
import dev.kith.features.Joined;
import dev.kith.features.NearbyLabels;
import dev.kith.features.WordScores;
import dev.kith.job.ArcColumn;
import dev.kith.labels.LabelView;
import dev.kith.labels.Taxonomy;
import dev.kith.models.Network;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The default method: LoCEC's communities and CommCNN, then two networks in place of its
 * regression. The first reads the graph alone. The second reads what the first believes about the
 * edge and its neighbours, and the known labels.
 */
final class KithMethod implements TypeMethod {
  static final String SECOND_STAGE = "stage2";

  /** The second stage's features per channel, its votes counted twice. */
  private static final int FLOATS_PER_CHANNEL = 40;

  private final TrainOptions options;
  private final KithFeatures features;

  KithMethod(TrainOptions options, Taxonomy taxonomy) {
    this.options = options;
    features = new KithFeatures(options.evidence(), taxonomy);
  }

  @Override
  public boolean usesLabels() {
    return options.evidence().contains(Evidence.VOTES)
        || options.evidence().contains(Evidence.CIRCLES);
  }

  @Override
  public int floatsPerCase(Ego ego) {
    Log log = ego.columns().log();
    int words = log == null ? 0 : WordScores.width(log, WordCounts.classes(features.taxonomy()));
    return 2
        * Math.max(
            features.facts(ego).width() + words,
            FLOATS_PER_CHANNEL * features.taxonomy().channels());
  }

  @Override
  public Fitted fit(TrainingSet training) {
    return new KithTraining(training, features, options.matrixRows()).fit();
  }

  @Override
  public <T> T apply(
      Scoring scoring, TypeModel model, LabelView labels, Function<Scoring.Stage, T> use) {
    Map<String, Network> networks = model.networks();
    FirstStage first = new FirstStage(scoring, features, networks);
    try (ArcColumn beliefs = first.beliefs()) {
      return use.apply(
          new Scoring.Stage(
              TypeModel.network(networks, SECOND_STAGE),
              ego ->
                  new Joined(
                      List.of(
                          features.beliefs(ego, beliefs),
                          features.votes(ego, new NearbyLabels(ego, labels)))),
              first.stage()));
    }
  }
}
