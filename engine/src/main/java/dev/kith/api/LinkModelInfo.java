package dev.kith.api;

import org.jspecify.annotations.Nullable;

/**
 * What a model of links is. It names no person.
 *
 * @param directed whether it is for graphs with direction
 * @param heldOut null for a method that does not learn
 */
public record LinkModelInfo(
    LinkOptions options, boolean directed, long seed, @Nullable HeldOut heldOut) {

  /**
   * How well hidden ties were told from other pairs, by networks that never met them. If the two
   * plain scores do as well as the model, the question was an easy one.
   *
   * @param ties how many times a tie was hidden and scored
   * @param degrees the product of the two degrees
   */
  public record HeldOut(
      int ties, int nonTies, Ranking model, Ranking resourceAllocation, Ranking degrees) {}

  /** The quality of an order. */
  public record Ranking(double auc, double averagePrecision) {}
}
