package dev.kith.types;

import dev.kith.api.Evidence;
import dev.kith.events.Log;
import dev.kith.features.CommunityMatrices;
import dev.kith.features.Ego;
import dev.kith.features.FeatureGroup;
import dev.kith.features.Joined;
import dev.kith.features.WordScores;
import dev.kith.job.ArcColumn;
import dev.kith.labels.Folds;
import dev.kith.models.CommCnn;
import dev.kith.models.CrossFit;
import dev.kith.models.Mlp;
import dev.kith.models.Network;
import dev.kith.models.Recipe;
import dev.kith.storage.task.Workers;
import dev.kith.types.SecondStageRows.Hidden;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The fits of the default method, in order, with the passes between them. Each score that a
 * labelled edge hands to a later stage comes from a network that never saw the edge's fold.
 */
final class KithTraining {
  // Every fit is bounded, and ends sooner when its held-out loss stops falling.
  private static final int COMM_CNN_ROWS = 24_000;
  private static final int COMM_CNN_STEPS = 400;
  private static final int FIRST_STEPS = 3000;
  private static final int SECOND_STEPS = 3000;

  /** CommCNN's steps cost by its columns, so beyond this many it takes fewer. */
  private static final int COMM_CNN_COLUMNS = 32;

  private static final int FIRST_WIDTH = 96;
  private static final int SECOND_WIDTH = 64;

  /** Bounds the widening for many classes, and with it the time of a step and the model's size. */
  private static final int MAX_FIRST_LAYER_WEIGHTS = 1 << 20;

  private static final int BATCH = 128;
  private static final double RATE = 0.003;
  private static final double DECAY = 0.3;

  /** With fewer rows than this, the random starting weights would outweigh what is learnt. */
  private static final double FEW_ROWS = 4500;

  private static final double MOST_DECAY = 10;

  /** This much keeps a network from learning, so the second stage changes nothing. */
  private static final double SILENCING_DECAY = 30;

  private static final double MOST_INPUT_DROPOUT = 0.2;
  private static final int STEPS_TO_FORGET = 100;

  /** One case in this many is also met with no votes, at this weight. */
  private static final int BLANK_EVERY = 4;

  private static final float BLANK_WEIGHT = 0.5f;

  /** One case in this many is also met without its dates. */
  private static final int UNDATED_EVERY = 3;

  private final TrainingSet training;
  private final KithFeatures features;
  private final int matrixRows;
  private final Workers workers;
  private final Map<String, Network> networks = new HashMap<>();

  KithTraining(TrainingSet training, KithFeatures features, int matrixRows) {
    this.training = training;
    this.features = features;
    this.matrixRows = matrixRows;
    workers = training.job().workers();
  }

  TypeMethod.Fitted fit() {
    byte[] heldOutScores =
        fitFirstStage(features.evidence().contains(Evidence.COMM_CNN) ? fitCommCnn() : null);
    try (ArcColumn beliefs =
        new FirstStage(training.scoring(), features, networks).beliefs(training, heldOutScores)) {
      return fitSecondStage(new SecondStageRows(training, features, beliefs));
    }
  }

  private List<Network> fitCommCnn() {
    CommunityExamples communities =
        new CommunityExamples(
            training, ego -> new CommunityMatrices(ego, matrixRows), COMM_CNN_ROWS);
    CommCnn shape = training.commCnn(matrixRows);
    int steps =
        Math.ceilDiv(
            COMM_CNN_STEPS * COMM_CNN_COLUMNS, Math.max(COMM_CNN_COLUMNS, shape.columns()));
    Recipe recipe = LocecCnn.commCnnRecipe(steps, training.job().seed(FirstStage.COMM_CNN));
    CrossFit.Result result =
        communities.byFold().crossFit("Training CommCNN", workers, shape, recipe);
    networks.put(FirstStage.COMM_CNN, result.whole());
    training.diagnosis().addCurve("CommCNN", result);
    return result.heldOut();
  }

  private List<Network> fitWords(Log log) {
    WordCounts counts = new WordCounts(training, log);
    networks.put(FirstStage.WORDS, counts.whole());
    return IntStream.range(0, Folds.COUNT).mapToObj(counts::without).toList();
  }

  private byte[] fitFirstStage(@Nullable List<Network> commCnn) {
    Log log = training.scoring().columns().log();
    List<Network> words = log == null ? null : fitWords(log);
    HalfRows rows =
        HeldOut.features(
            training,
            features::facts,
            (ego, fold) ->
                features.learnt(
                    ego,
                    commCnn == null ? null : commCnn.get(fold),
                    words == null ? null : words.get(fold)));
    Fit fit =
        firstExamples(
            rows,
            log == null ? 0 : WordScores.datedWidth(log, WordCounts.classes(features.taxonomy())));
    CrossFit.Result result =
        fit.crossFit(
            "Training the first stage",
            workers,
            shape(rows.width(), FIRST_WIDTH, false),
            recipe(FirstStage.NETWORK, FIRST_STEPS, MOST_DECAY));
    networks.put(FirstStage.NETWORK, result.whole());
    Ego unloaded = training.scoring().newEgo();
    List<FeatureGroup> read =
        List.of(
            features.facts(unloaded),
            features.learnt(
                unloaded, networks.get(FirstStage.COMM_CNN), networks.get(FirstStage.WORDS)));
    training.diagnose("First stage", result, rows::copy, new Joined(read).clues());
    return HeldOut.scores(training, result, rows::copy);
  }

  /**
   * Every row, then some again without their last, dated features. So the network also serves a
   * period in which its special days do not come.
   */
  private Fit firstExamples(HalfRows rows, int datedWidth) {
    int count = training.rows();
    Fit fit =
        new Fit(
            datedWidth == 0 ? count : 2 * count,
            (example, into, offset) -> {
              rows.copy(example % count, into, offset);
              if (example >= count) {
                Arrays.fill(into, offset + rows.width() - datedWidth, offset + rows.width(), 0);
              }
            });
    for (int example = 0; example < fit.size(); example++) {
      if (example < count || example / 2 % UNDATED_EVERY == 0) {
        fit.set(example, training, example % count, 1);
      }
    }
    return fit;
  }

  /**
   * The network meets each row with its own label hidden and with all its reporter's labels hidden,
   * and some with no votes. On the first alone, it would lean on labels that people nobody asked do
   * not have.
   */
  private TypeMethod.Fitted fitSecondStage(SecondStageRows rows) {
    Hidden[] ways = Hidden.values();
    int count = training.rows();
    Fit fit =
        new Fit(
            ways.length * count,
            (example, into, offset) ->
                rows.copy(example % count, ways[example / count], into, offset));
    for (int example = 0; example < fit.size(); example++) {
      fit.set(example, training, example % count, weight(example % count, ways[example / count]));
    }
    CrossFit.Result result =
        fit.crossFit(
            "Training the second stage",
            workers,
            shape(rows.width(), SECOND_WIDTH, true),
            recipe(KithMethod.SECOND_STAGE, SECOND_STEPS, SILENCING_DECAY));
    networks.put(KithMethod.SECOND_STAGE, result.whole());
    Hidden usual = training.shareNearLabels() < 0.5 ? Hidden.REPORTERS : Hidden.OWN;
    training.diagnose(
        "Second stage",
        result,
        (row, into, offset) -> rows.copy(row, usual, into, offset),
        rows.clues());
    return new TypeMethod.Fitted(
        Map.copyOf(networks),
        HeldOut.scores(
            training, result, (row, into, offset) -> rows.copy(row, Hidden.OWN, into, offset)),
        HeldOut.scores(
            training,
            result,
            (row, into, offset) -> rows.copy(row, Hidden.REPORTERS, into, offset)));
  }

  private float weight(int row, Hidden hidden) {
    return switch (hidden) {
      case OWN -> training.weightNearLabels();
      case REPORTERS -> 1 - training.weightNearLabels();
      case ALL -> row / 2 % BLANK_EVERY == 0 ? BLANK_WEIGHT : 0;
    };
  }

  /** Many classes need a wider network to pass through. */
  private Mlp shape(int inputs, int leastWidth, boolean residual) {
    int classes = features.taxonomy().classes();
    int width =
        Math.max(
            leastWidth,
            Math.min(4 * classes, MAX_FIRST_LAYER_WEIGHTS / Math.max(inputs, 4 * classes)));
    return new Mlp(inputs, List.of(width, width / 2), classes, residual);
  }

  private Recipe recipe(String stage, int steps, double mostDecay) {
    double decay = Math.clamp(DECAY * Math.pow(FEW_ROWS / training.rows(), 2), DECAY, mostDecay);
    double scarcity = Math.min(1, (decay - DECAY) / (MOST_DECAY - DECAY));
    return new Recipe(
        BATCH,
        RATE,
        decay,
        0,
        scarcity * MOST_INPUT_DROPOUT,
        (int) (scarcity * STEPS_TO_FORGET),
        steps,
        training.job().seed(stage));
  }
}
