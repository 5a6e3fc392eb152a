package dev.kith.types;

import dev.kith.combine.ArcScores;
import dev.kith.combine.Verdict;
import dev.kith.features.Clue;
import dev.kith.features.FeatureRow;
import dev.kith.features.OwnBelief;
import dev.kith.models.Scorer;
import dev.kith.types.StageRows.Arc;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Shares out one tie's probability of a type among the {@link Clue}s, as Shapley values.
 *
 * <p>A <em>walk</em> starts from the features of a typical arc and gives them this tie's values,
 * one clue at a time in a random order, at both ends and in all stages at once. A clue's weight is
 * the mean step that the probability then takes. Every walk ends at the tie's own probability, so
 * the weights add up to its distance from the typical one exactly.
 */
final class Attribution {
  private static final int ENDS = 2;

  private final List<String> names;
  private final List<Level> levels;
  private final List<Arc> tie;
  private final Verdict verdict;
  private final int type;
  private final int steps;
  private final int[] sums;
  private final FeatureRow cursor = new FeatureRow();
  private final double[] totals;
  private double typical;
  private int walks;

  /** {@code tie} is the arc from each end. */
  Attribution(StageRows rows, List<Arc> tie, Verdict verdict, int type) {
    this.tie = tie;
    this.verdict = verdict;
    this.type = type;
    names =
        IntStream.range(0, rows.stages())
            .boxed()
            .flatMap(stage -> rows.clues(stage).stream())
            .map(Clue::name)
            .filter(name -> !name.equals(OwnBelief.NAME))
            .distinct()
            .toList();
    steps = names.size() + 1;
    totals = new double[names.size()];
    sums = new int[rows.network(0).architecture().outputs()];
    levels = IntStream.range(0, rows.stages()).mapToObj(stage -> new Level(rows, stage)).toList();
  }

  void walkFrom(Arc start, Random random) {
    int[] order = IntArrays.shuffle(IntStream.range(0, names.size()).toArray(), random);
    for (Level level : levels) {
      level.score(start, order);
    }
    float before = probability(0);
    typical += before;
    for (int step = 1; step < steps; step++) {
      float after = probability(step);
      totals[order[step - 1]] += after - before;
      before = after;
    }
    walks++;
  }

  private float probability(int step) {
    verdict.decide(ArcScores.sum(levels.getLast().scores, step, sums));
    return verdict.probabilities()[type];
  }

  float typical() {
    return (float) (typical / walks);
  }

  Map<String, Float> weights() {
    Map<String, Float> weights = new LinkedHashMap<>();
    for (int clue = 0; clue < totals.length; clue++) {
      weights.put(names.get(clue), (float) (totals[clue] / walks));
    }
    return weights;
  }

  /** One stage's part in a walk: a row for each end at each step. */
  private final class Level {
    private final int stage;
    private final Scorer scorer;
    private final int width;
    private final int[][] columnsOfClue;
    private final int beliefColumn;
    private final float[] rows;
    private final float[] logits;
    final byte[] scores;

    Level(StageRows source, int stage) {
      this.stage = stage;
      scorer = source.network(stage).scorer();
      List<String> byColumn =
          source.clues(stage).stream()
              .flatMap(clue -> IntStream.range(0, clue.width()).mapToObj(_ -> clue.name()))
              .toList();
      width = byColumn.size();
      columnsOfClue =
          names.stream()
              .map(name ->
                  IntStream.range(0, width).filter(at -> byColumn.get(at).equals(name)).toArray())
              .toArray(int[][]::new);
      beliefColumn = byColumn.indexOf(OwnBelief.NAME);
      rows = new float[ENDS * steps * width];
      logits = new float[ENDS * steps * sums.length];
      scores = new byte[logits.length];
    }

    void score(Arc start, int[] order) {
      for (int end = 0; end < ENDS; end++) {
        System.arraycopy(start.row(stage), 0, rows, end * width, width);
      }
      for (int step = 1; step < steps; step++) {
        take(order[step - 1], step);
      }
      for (int step = 0; stage > 0 && step < steps; step++) {
        believe(step);
      }
      scorer.logits(rows, 0, width, ENDS * steps, logits, 0, sums.length);
      for (int at = 0; at < logits.length; at += sums.length) {
        ArcScores.quantise(logits, at, sums.length, scores, at);
      }
    }

    private void take(int clue, int step) {
      int at = ENDS * step * width;
      System.arraycopy(rows, at - ENDS * width, rows, at, ENDS * width);
      for (int end = 0; end < ENDS; end++) {
        float[] own = tie.get(end).row(stage);
        for (int column : columnsOfClue[clue]) {
          rows[at + end * width + column] = own[column];
        }
      }
    }

    /** Joins the earlier stage's scores as {@link FirstStage} does. */
    private void believe(int step) {
      ArcScores.sum(levels.get(stage - 1).scores, step, sums);
      Arrays.setAll(sums, c -> sums[c] / ENDS);
      for (int end = 0; end < ENDS; end++) {
        OwnBelief.putBelief(sums, cursor.moveTo(rows, (ENDS * step + end) * width + beliefColumn));
      }
    }
  }
}
