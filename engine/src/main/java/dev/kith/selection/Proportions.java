package dev.kith.selection;

/**
 * The fractions of the labelled and of the unlabelled observations that have some property, with
 * the effective sample size of each group.
 */
record Proportions(
    double labelled, double labelledSampleSize, double unlabelled, double unlabelledSampleSize) {

  /**
   * The log-likelihood ratio of the G-test for equal proportions. If they are equal, it exceeds
   * {@code x} with a probability below {@code exp(-x)}.
   */
  double computeLogLikelihoodRatio() {
    double pooled =
        (labelled * labelledSampleSize + unlabelled * unlabelledSampleSize)
            / (labelledSampleSize + unlabelledSampleSize);
    return labelledSampleSize * computeDivergence(labelled, pooled)
        + unlabelledSampleSize * computeDivergence(unlabelled, pooled);
  }

  /** The Kullback-Leibler divergence between two Bernoulli distributions. */
  private static double computeDivergence(double p, double q) {
    return (p > 0 ? p * StrictMath.log(p / q) : 0)
        + (p < 1 ? (1 - p) * StrictMath.log((1 - p) / (1 - q)) : 0);
  }

  Proportions scaleSampleSizes(double factor) {
    return new Proportions(
        labelled, factor * labelledSampleSize, unlabelled, factor * unlabelledSampleSize);
  }
}
