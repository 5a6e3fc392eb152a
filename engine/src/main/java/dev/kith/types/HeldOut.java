package dev.kith.types;

import dev.kith.combine.ArcScores;
import dev.kith.features.Ego;
import dev.kith.features.FeatureGroup;
import dev.kith.features.Joined;
import dev.kith.labels.Folds;
import dev.kith.models.CrossFit;
import dev.kith.models.Network;
import dev.kith.models.Scorer;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Scores training rows with the networks that never saw them. */
final class HeldOut {
  private static final int BATCH = 48;

  private HeldOut() {}

  /** The features of every row, where none depends on an earlier network. */
  static HalfRows features(TrainingSet training, Function<Ego, FeatureGroup> features) {
    return features(training, features, (_, _) -> Joined.NOTHING);
  }

  /**
   * The features of every row: those of {@code shared}, then those that {@code byFold} makes for
   * the row's fold, which are there to use the network that never saw it.
   */
  static HalfRows features(
      TrainingSet training,
      Function<Ego, FeatureGroup> shared,
      BiFunction<Ego, Integer, FeatureGroup> byFold) {
    Ego unloaded = training.scoring().newEgo();
    HalfRows kept =
        new HalfRows(
            training.rows(), shared.apply(unloaded).width() + byFold.apply(unloaded, 0).width());
    training.forEachEgo(
        "Describing labelled edges",
        ego -> {
          FeatureGroup first = shared.apply(ego);
          List<FeatureGroup> rest =
              IntStream.range(0, Folds.COUNT).mapToObj(fold -> byFold.apply(ego, fold)).toList();
          List<HalfRows.Keeper> keepers =
              rest.stream().map(group -> kept.keeper(new Joined(List.of(first, group)))).toList();
          return rows -> {
            first.prepare();
            for (int fold = 0; fold < Folds.COUNT; fold++) {
              int[] inFold = inFold(training, rows, fold);
              if (inFold.length > 0) {
                rest.get(fold).prepare();
              }
              for (int row : inFold) {
                keepers.get(fold).keep(training.member(ego, row), row);
              }
            }
          };
        });
    return kept;
  }

  private static int[] inFold(TrainingSet training, int[] rows, int fold) {
    return Arrays.stream(rows).filter(row -> training.fold(row) == fold).toArray();
  }

  /** The quantised scores of every row. */
  static byte[] scores(TrainingSet training, CrossFit.Result fit, Fit.Inputs inputs) {
    int classes = fit.whole().architecture().outputs();
    byte[] scores = new byte[training.rows() * classes];
    int[] all = IntStream.range(0, training.rows()).toArray();
    training
        .job()
        .workers()
        .forEach(
            Folds.COUNT,
            () ->
                fold ->
                    score(inFold(training, all, fold), fit.heldOut().get(fold), inputs, scores));
    return scores;
  }

  private static void score(int[] rows, Network network, Fit.Inputs inputs, byte[] scores) {
    int width = network.architecture().inputs();
    int classes = network.architecture().outputs();
    float[] features = new float[BATCH * width];
    float[] logits = new float[BATCH * classes];
    Scorer scorer = network.scorer();
    for (int first = 0; first < rows.length; first += BATCH) {
      int count = Math.min(BATCH, rows.length - first);
      for (int i = 0; i < count; i++) {
        inputs.copy(rows[first + i], features, i * width);
      }
      scorer.logits(features, 0, width, count, logits, 0, classes);
      for (int i = 0; i < count; i++) {
        ArcScores.quantise(logits, i * classes, classes, scores, rows[first + i] * classes);
      }
    }
  }
}
