package dev.kith.selection;

/**
 * A two-sample test of covariate shift: a G-test at each bin boundary of a feature, with the
 * Rao-Scott correction for labels that are clustered by reporter. Thread-safe.
 */
final class ShiftTest {
  /** A smaller difference between the two distribution functions barely moves a score. */
  static final double MIN_DISTANCE = 0.1;

  /**
   * Few reporters estimate their variance badly, so it is shrunk, with the weight of this many,
   * towards the worst case in which each reporter is one observation.
   */
  private static final double PRIOR_REPORTER_COUNT = 10;

  /**
   * A survey that missed a rare kind of node measures too little variance. A reporter is one of the
   * two endpoints, so it is taken to explain at least half.
   */
  private static final double MIN_INTRACLASS_CORRELATION = 0.5;

  private final EdgeSample sample;
  private final int[] reporterOffsets;
  private final double maxDesignEffect;

  ShiftTest(EdgeSample sample) {
    this.sample = sample;
    reporterOffsets = sample.findReporterOffsets();
    double squareSum = 0;
    for (int i = 1; i < reporterOffsets.length; i++) {
      double size = reporterOffsets[i] - reporterOffsets[i - 1];
      squareSum += size * size;
    }
    maxDesignEffect = squareSum / sample.getLabelledRowCount();
  }

  /** How many labelled rows count as one observation if a reporter's rows are all alike. */
  double getMaxDesignEffect() {
    return maxDesignEffect;
  }

  /** The largest log-likelihood ratio at a boundary with {@link #MIN_DISTANCE}, or 0. */
  double computeStatistic(BinnedFeature feature) {
    double labelledCount = sample.getLabelledRowCount();
    double unlabelledCount = sample.getUnlabelledRowCount();
    int[] labelled = feature.countCumulatively(0, sample.getLabelledRowCount());
    int[] unlabelled =
        feature.countCumulatively(sample.getLabelledRowCount(), sample.getRowCount());
    double statistic = 0;
    for (int bin = 0; bin < labelled.length; bin++) {
      double labelledFraction = labelled[bin] / labelledCount;
      double unlabelledFraction = unlabelled[bin] / unlabelledCount;
      if (Math.abs(labelledFraction - unlabelledFraction) >= MIN_DISTANCE) {
        double designEffect = estimateDesignEffect(feature, bin, labelledFraction);
        // The unlabelled edges are the survey's complement, so they are clustered as well.
        double unlabelledSize =
            Math.min(
                unlabelledCount,
                sample.getUnlabelledEdgeCount() * sample.getLabelSamplingRate() / designEffect);
        Proportions proportions =
            new Proportions(
                labelledFraction, labelledCount / designEffect, unlabelledFraction, unlabelledSize);
        statistic = Math.max(statistic, proportions.computeLogLikelihoodRatio());
      }
    }
    return statistic;
  }

  /** The cluster-robust variance of {@code fraction} over its variance for independent rows. */
  private double estimateDesignEffect(BinnedFeature feature, int maxBin, double fraction) {
    if (fraction == 0 || fraction == 1) {
      return maxDesignEffect;
    }
    double squareSum = 0;
    for (int i = 1; i < reporterOffsets.length; i++) {
      double residual = 0;
      for (int row = reporterOffsets[i - 1]; row < reporterOffsets[i]; row++) {
        residual += (feature.getBin(row) <= maxBin ? 1 : 0) - fraction;
      }
      squareSum += residual * residual;
    }
    int rowCount = sample.getLabelledRowCount();
    double measured =
        Math.max(
            1 + MIN_INTRACLASS_CORRELATION * (maxDesignEffect - 1),
            squareSum / (rowCount * fraction * (1 - fraction)));
    double reporterCount = rowCount / maxDesignEffect;
    return (reporterCount * measured + PRIOR_REPORTER_COUNT * maxDesignEffect)
        / (reporterCount + PRIOR_REPORTER_COUNT);
  }
}
