package dev.kith.models;

/**
 * The settings of a training.
 *
 * @param learningRate Adam's step size, which stays the same throughout
 * @param weightDecay each step shrinks the weights by this times the learning rate, as in AdamW
 * @param dropout the share of the dense hidden units that each example does without
 * @param inputDropout the same for inputs; an {@link Mlp} sees a dropped input at its mean
 * @param minSteps early stopping looks at nothing before this
 */
public record Recipe(
    int batchSize,
    double learningRate,
    double weightDecay,
    double dropout,
    double inputDropout,
    int minSteps,
    int maxSteps,
    long seed) {
  /** A training that may stop at any time. */
  public Recipe(
      int batchSize,
      double learningRate,
      double weightDecay,
      double dropout,
      double inputDropout,
      int maxSteps,
      long seed) {
    this(batchSize, learningRate, weightDecay, dropout, inputDropout, 0, maxSteps, seed);
  }

  public Recipe {
    require(batchSize > 0, "the batch size must be positive");
    require(learningRate > 0, "the learning rate must be positive");
    require(
        weightDecay >= 0 && weightDecay * learningRate < 1,
        "weight decay must be from 0 to below 1 over the learning rate");
    require(dropout >= 0 && dropout < 1, "dropout must be from 0 to below 1");
    require(inputDropout >= 0 && inputDropout < 1, "input dropout must be from 0 to below 1");
    require(maxSteps > 0, "the number of steps must be positive");
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new IllegalArgumentException(rule);
    }
  }
}
