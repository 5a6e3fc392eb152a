package dev.kith.types;

import dev.kith.api.TrainOptions;
import dev.kith.features.CommunityMatrices;
import dev.kith.features.CommunityScores;
import dev.kith.features.Ego;
import dev.kith.features.Joined;
import dev.kith.features.Tightness;
import dev.kith.labels.LabelView;
import dev.kith.labels.Taxonomy;
import dev.kith.models.CrossFit;
import dev.kith.models.Network;
import dev.kith.models.Recipe;
import dev.kith.storage.task.Workers;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * LoCEC as published (Song et al., ICDE 2020): CommCNN scores each local community, and logistic
 * regression reads Equation 4, the tightness and the community's scores at both ends.
 */
final class LocecCnn implements TypeMethod {
  private static final String COMM_CNN = "commcnn";
  private static final int MOST_STEPS = 3000;

  /**
   * CommCNN starts on a plateau, and its ranking improves even while its held-out loss does not.
   */
  private static final int LEAST_STEPS = 800;

  private final TrainOptions options;
  private final int width;

  LocecCnn(TrainOptions options, Taxonomy taxonomy) {
    this.options = options;
    width = 1 + taxonomy.types().size();
  }

  @Override
  public boolean usesLabels() {
    return false;
  }

  @Override
  public int floatsPerCase(Ego ego) {
    return 2 * width;
  }

  @Override
  public Fitted fit(TrainingSet training) {
    Workers workers = training.job().workers();
    long seed = training.job().seed(COMM_CNN);
    CommunityExamples communities =
        new CommunityExamples(
            training, ego -> new CommunityMatrices(ego, options.matrixRows()), training.rows());
    CrossFit.Result commCnn =
        communities
            .byFold()
            .crossFit(
                "Validating CommCNN",
                workers,
                training.commCnn(options.matrixRows()),
                commCnnRecipe(MOST_STEPS, seed));
    Network whole =
        communities
            .whole()
            .fit(
                "Training CommCNN",
                workers,
                training.commCnn(options.matrixRows()),
                commCnnRecipe(commCnn.steps(), seed));

    HalfRows rows =
        HeldOut.features(
            training,
            Tightness::new,
            (ego, fold) -> CommunityScores.of(ego, commCnn.heldOut().get(fold)));
    training.diagnosis().addCurve("CommCNN", commCnn);
    CrossFit.Result regression =
        Regression.fit(training, features(training.scoring().newEgo(), whole).clues(), rows);
    byte[] scores = HeldOut.scores(training, regression, rows::copy);
    return new Fitted(
        Map.of(COMM_CNN, whole, Regression.NETWORK, regression.whole()), scores, scores);
  }

  static Recipe commCnnRecipe(int steps, long seed) {
    return new Recipe(64, 0.003, 0.01, 0, 0, LEAST_STEPS, steps, seed);
  }

  @Override
  public <T> T apply(
      Scoring scoring, TypeModel model, LabelView labels, Function<Scoring.Stage, T> use) {
    Map<String, Network> networks = model.networks();
    Network commCnn = TypeModel.network(networks, COMM_CNN);
    return use.apply(
        new Scoring.Stage(
            TypeModel.network(networks, Regression.NETWORK), ego -> features(ego, commCnn)));
  }

  private static Joined features(Ego ego, Network commCnn) {
    return new Joined(List.of(new Tightness(ego), CommunityScores.of(ego, commCnn)));
  }
}
