package dev.kith.models;

/**
 * Adam with decoupled weight decay (Loshchilov and Hutter, 2019), and a polynomial-decay average of
 * the weights (Shamir and Zhang, 2013). The average smooths out the noise of recent steps as a
 * falling learning rate would, but needs no end fixed in advance.
 */
final class Adam {
  private static final float MEAN_DECAY = 0.9f;
  private static final float SQUARE_DECAY = 0.999f;
  private static final float EPSILON = 1e-8f;

  /**
   * Keeps the moments of an idle weight from decaying into slow subnormal numbers. A mean is only
   * rounded by it, so that padding stays zero.
   */
  private static final float FLOOR = 1e-25f;

  /** Step t counts in proportion to about t to this power. */
  private static final float RECENCY = 5;

  final float[] weights;
  final float[] average;

  private final Recipe recipe;
  private final float[] means;
  private final float[] squares;
  private double meanBias = 1;
  private double squareBias = 1;
  private int steps;

  /** Updates the weights in place. */
  Adam(float[] weights, Recipe recipe) {
    this.weights = weights;
    this.recipe = recipe;
    average = weights.clone();
    means = new float[weights.length];
    squares = new float[weights.length];
  }

  void step(float[] gradient) {
    steps++;
    meanBias *= MEAN_DECAY;
    squareBias *= SQUARE_DECAY;
    double correction = Math.sqrt(1 - squareBias);
    updateMoments(gradient, means, squares);
    descend(
        (float) (recipe.learningRate() * correction / (1 - meanBias)),
        (float) (EPSILON * correction),
        (float) (1 - recipe.learningRate() * recipe.weightDecay()));
    // The share is 1 at the first step, so the average owes nothing to the starting point.
    blend(weights, (1 + RECENCY) / (steps + RECENCY), average);
  }

  // The compiler vectorises these loops by itself, as long as each stays small.

  private static void updateMoments(float[] gradient, float[] means, float[] squares) {
    for (int i = 0; i < gradient.length; i++) {
      float g = gradient[i];
      means[i] = MEAN_DECAY * means[i] + (1 - MEAN_DECAY) * g + FLOOR - FLOOR;
      squares[i] = SQUARE_DECAY * squares[i] + ((1 - SQUARE_DECAY) * g * g + FLOOR);
    }
  }

  private void descend(float rate, float epsilon, float keep) {
    for (int i = 0; i < weights.length; i++) {
      weights[i] = keep * weights[i] - rate * means[i] / ((float) Math.sqrt(squares[i]) + epsilon);
    }
  }

  private static void blend(float[] weights, float share, float[] average) {
    for (int i = 0; i < weights.length; i++) {
      average[i] += share * (weights[i] - average[i]);
    }
  }
}
