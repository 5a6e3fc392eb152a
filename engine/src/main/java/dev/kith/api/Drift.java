package dev.kith.api;

/**
 * How far a graph is from the one that a model was trained on.
 *
 * @param score the largest shift in the mean of any measure of a tie, in standard deviations
 * @param feature the measure that shifted most
 */
public record Drift(double score, String feature) {
  /** Above this score, the listener gets a notice. */
  public static final double NOTABLE = 0.5;
}
