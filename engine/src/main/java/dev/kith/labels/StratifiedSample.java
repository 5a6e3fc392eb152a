package dev.kith.labels;

import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/**
 * Extends a sample so that no stratum drops out of it, with inverse-probability weights that keep
 * the strata's frequencies. A sample in which every stratum has enough items stays as it is.
 */
public final class StratifiedSample {
  private final BitSet selected;
  private final IntUnaryOperator stratumOf;
  private final float[] weightOfStratum;

  /**
   * Adds items to {@code initial} until each stratum has {@code minCount}, or all of its own.
   *
   * @param order every item, in the order in which to add them
   */
  public StratifiedSample(
      BitSet initial, int[] order, IntUnaryOperator stratumOf, int stratumCount, int minCount) {
    this.stratumOf = stratumOf;
    selected = (BitSet) initial.clone();
    int[] selectedCounts = new int[stratumCount];
    initial.stream().forEach(item -> selectedCounts[stratumOf.applyAsInt(item)]++);
    int[] totalCounts = new int[stratumCount];
    BitSet extendedStrata = new BitSet();
    for (int item : order) {
      int stratum = stratumOf.applyAsInt(item);
      totalCounts[stratum]++;
      if (selectedCounts[stratum] < minCount && !selected.get(item)) {
        selected.set(item);
        selectedCounts[stratum]++;
        extendedStrata.set(stratum);
      }
    }
    double samplingRate = (double) initial.cardinality() / order.length;
    weightOfStratum = new float[stratumCount];
    for (int stratum = 0; stratum < stratumCount; stratum++) {
      double expectedCount = samplingRate * totalCounts[stratum];
      // A rare stratum that chance put into the initial sample is oversampled as well.
      boolean isOversampled = extendedStrata.get(stratum) || expectedCount < minCount;
      weightOfStratum[stratum] =
          isOversampled ? (float) (expectedCount / selectedCounts[stratum]) : 1;
    }
  }

  /** In ascending order. */
  public int[] getItems() {
    return selected.stream().toArray();
  }

  /** The weight of a selected item, which is 1 unless its stratum is rare or was extended. */
  public float getWeight(int item) {
    return weightOfStratum[stratumOf.applyAsInt(item)];
  }
}
