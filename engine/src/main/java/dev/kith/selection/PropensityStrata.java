package dev.kith.selection;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.Arrays;

/**
 * Importance weights by propensity stratification: a label weighs the unlabelled fraction of its
 * stratum over the labelled fraction. Unlike inverse propensities, these weights are bounded and
 * need no calibrated classifier. Unlabelled edges outside the common support are trimmed.
 */
final class PropensityStrata {
  private static final int MAX_STRATUM_COUNT = 20;
  private static final int MIN_LABELS_PER_STRATUM = 20;

  /** The support starts at the labels' first percentile, or at this rank if that is lower. */
  private static final int MAX_SUPPORT_RANK = 20;

  private final FloatArrayList upperBounds = new FloatArrayList();
  private final FloatArrayList weights = new FloatArrayList();
  private final int supportedCount;

  /** Takes the propensity scores of both groups, and sorts them in place. */
  PropensityStrata(float[] labelled, float[] unlabelled) {
    Arrays.sort(labelled);
    Arrays.sort(unlabelled);
    float minSupported = labelled[Math.min(labelled.length / 100, MAX_SUPPORT_RANK)];
    int unlabelledStart = countAtMost(unlabelled, Math.nextDown(minSupported), 0);
    supportedCount = unlabelled.length - unlabelledStart;
    int labelsPerStratum = Math.max(MIN_LABELS_PER_STRATUM, labelled.length / MAX_STRATUM_COUNT);
    for (int labelledStart = 0; labelledStart < labelled.length; ) {
      // Strata start small and double, because the largest weights are at the lowest scores.
      int size = Math.clamp(labelledStart, MIN_LABELS_PER_STRATUM, labelsPerStratum);
      float upperBound =
          labelledStart + 2 * size > labelled.length
              ? Float.POSITIVE_INFINITY
              : labelled[labelledStart + size - 1];
      int labelledEnd = countAtMost(labelled, upperBound, labelledStart);
      int unlabelledEnd = countAtMost(unlabelled, upperBound, unlabelledStart);
      double labelledFraction = (double) (labelledEnd - labelledStart) / labelled.length;
      // Smoothing keeps every weight positive, so that no type drops out of the scores.
      double unlabelledFraction =
          (unlabelledEnd - unlabelledStart + labelledFraction) / (supportedCount + 1.0);
      upperBounds.add(upperBound);
      weights.add((float) (unlabelledFraction / labelledFraction));
      labelledStart = labelledEnd;
      unlabelledStart = unlabelledEnd;
    }
  }

  private static int countAtMost(float[] sorted, float bound, int minCount) {
    int count = minCount;
    while (count < sorted.length && sorted[count] <= bound) {
      count++;
    }
    return count;
  }

  /** How many of the unlabelled scores lie in the common support. */
  int getSupportedCount() {
    return supportedCount;
  }

  float getWeight(float score) {
    int stratum = 0;
    while (stratum + 1 < weights.size() && score > upperBounds.getFloat(stratum)) {
      stratum++;
    }
    return weights.getFloat(stratum);
  }
}
