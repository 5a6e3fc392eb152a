package dev.kith.evaluate;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/** How well scores put the cases of a kind above all others. */
public final class Ranks {
  private final float[] inside;
  private final float[] outside;

  /** Takes over both arrays of scores. */
  public Ranks(float[] inside, float[] outside) {
    this.inside = inside;
    this.outside = outside;
    Arrays.sort(inside);
    Arrays.sort(outside);
  }

  /** The chance that a case of the kind scores higher than another, a tie counting half. */
  public double auc() {
    return computeAuc(
        inside.length + outside.length,
        row -> row < inside.length ? inside[row] : outside[row - inside.length],
        row -> row < inside.length,
        _ -> 1);
  }

  /** The area under the ROC curve of weighted rows, whose scores are floats. A tie counts half. */
  static double computeAuc(
      int rowCount,
      IntToDoubleFunction score,
      IntPredicate isPositive,
      IntToDoubleFunction weight) {
    long[] sortedRows = new long[rowCount];
    Arrays.setAll(
        sortedRows,
        row -> (long) toSortKey((float) score.applyAsDouble(row)) << Integer.SIZE | row);
    Arrays.sort(sortedRows);
    double concordantWeight = 0;
    double positiveWeight = 0;
    double negativeWeight = 0;
    for (int start = 0, end = 0; start < rowCount; start = end) {
      double tiedPositiveWeight = 0;
      double tiedNegativeWeight = 0;
      while (end < rowCount
          && sortedRows[end] >> Integer.SIZE == sortedRows[start] >> Integer.SIZE) {
        int row = (int) sortedRows[end++];
        if (isPositive.test(row)) {
          tiedPositiveWeight += weight.applyAsDouble(row);
        } else {
          tiedNegativeWeight += weight.applyAsDouble(row);
        }
      }
      concordantWeight += tiedPositiveWeight * (negativeWeight + tiedNegativeWeight / 2);
      positiveWeight += tiedPositiveWeight;
      negativeWeight += tiedNegativeWeight;
    }
    return concordantWeight / (positiveWeight * negativeWeight);
  }

  /** Maps floats to ints of the same order, and both zeros to 0. */
  private static int toSortKey(float score) {
    int magnitude = Float.floatToIntBits(Math.abs(score));
    return score < 0 ? -magnitude : magnitude;
  }

  /** The mean, over cases of the kind, of their share of all cases that score at least as high. */
  public double averagePrecision() {
    double sum = 0;
    int insideBelow = 0;
    int outsideBelow = 0;
    for (float score : inside) {
      insideBelow = countBelow(inside, score, insideBelow);
      outsideBelow = countBelow(outside, score, outsideBelow);
      double hits = inside.length - insideBelow;
      sum += hits / (hits + outside.length - outsideBelow);
    }
    return sum / inside.length;
  }

  private static int countBelow(float[] sorted, float score, int atLeast) {
    int count = atLeast;
    while (count < sorted.length && sorted[count] < score) {
      count++;
    }
    return count;
  }
}
