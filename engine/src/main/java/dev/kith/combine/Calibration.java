package dev.kith.combine;

import java.util.List;

/**
 * Turns an edge's scores into probabilities that mean what they say: softmax(sharpness * mean
 * log-probability + bias). The biases also undo the class weights of training.
 *
 * @param preferences how a balanced decision weighs each type's probability
 * @param byRule whether the best score decides instead, and a draw leaves the edge without a type
 */
public record Calibration(
    double sharpness, List<Double> biases, List<Preference> preferences, boolean byRule) {
  Calibration(double sharpness, List<Double> biases, List<Preference> preferences) {
    this(sharpness, biases, preferences, false);
  }

  public Calibration withRule(boolean byRule) {
    return new Calibration(sharpness, biases, preferences, byRule);
  }

  /** The unnormalised probability for each value of an edge's score, before the bias. */
  float[] odds() {
    float[] odds = new float[ArcScores.EDGE_LEVELS];
    for (int score = 0; score < odds.length; score++) {
      odds[score] = (float) StrictMath.exp(sharpness * ArcScores.logProbability(score));
    }
    return odds;
  }

  /** The factor of each class, the largest being 1. */
  float[] priors() {
    double largest = biases.stream().mapToDouble(bias -> bias).max().orElse(0);
    float[] priors = new float[biases.size()];
    for (int c = 0; c < priors.length; c++) {
      priors[c] = (float) StrictMath.exp(biases.get(c) - largest);
    }
    return priors;
  }
}
