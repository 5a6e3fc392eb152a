package dev.kith.api;

import java.util.List;

/** How the training of each of a model's networks went, measured on held-out labels. */
public record Diagnostics(List<Curve> curves, List<Importance> importance) {
  /**
   * A learning curve.
   *
   * @param losses the class-weighted cross-entropy after each number of {@code steps}
   * @param keptSteps how long the network in the model was trained
   */
  public record Curve(String network, List<Integer> steps, List<Double> losses, int keptSteps) {}

  /**
   * How much a network leans on a group of features.
   *
   * @param macroF1Lost what its macro-F1 loses when each edge has that group of another edge
   */
  public record Importance(String network, String group, double macroF1Lost) {}
}
