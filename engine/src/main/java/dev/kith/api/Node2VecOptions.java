package dev.kith.api;

import dev.kith.storage.api.UsageException;

/**
 * The settings of node2vec.
 *
 * @param walks how many walks start from each person
 * @param length the most people in a walk
 * @param window how far apart in a walk two people still count as near
 * @param negatives how many random people each near pair is set against
 * @param p a step back to the person before has 1/p times the usual weight
 * @param q a step to a stranger to the person before has 1/q times the usual weight
 */
public record Node2VecOptions(
    int dimensions, int walks, int length, int window, int negatives, double p, double q) {
  /** Those of Grover and Leskovec, with unbiased walks. */
  public static final Node2VecOptions DEFAULTS = new Node2VecOptions(128, 10, 80, 10, 5, 1, 1);

  private static final double MOST_BIAS = 1e6;

  public Node2VecOptions {
    requireWithin("number of dimensions", dimensions, 1, 1024);
    requireWithin("number of walks from each person", walks, 1, 100_000);
    requireWithin("length of a walk", length, 2, 1000);
    requireWithin("window", window, 1, 40);
    requireWithin("number of negative samples", negatives, 1, 25);
    requireBias("p", p);
    requireBias("q", q);
  }

  private static void requireWithin(String what, int value, int least, int most) {
    if (value < least || value > most) {
      throw new UsageException(
          "The %s must be from %s to %s, not %s.".formatted(what, least, most, value));
    }
  }

  private static void requireBias(String name, double value) {
    if (!(value >= 1 / MOST_BIAS && value <= MOST_BIAS)) {
      throw new UsageException(
          "The bias %s must be from 0.000001 to 1000000, not %s.".formatted(name, value));
    }
  }

  public Node2VecOptions withDimensions(int dimensions) {
    return new Node2VecOptions(dimensions, walks, length, window, negatives, p, q);
  }

  public Node2VecOptions withWalks(int walks) {
    return new Node2VecOptions(dimensions, walks, length, window, negatives, p, q);
  }

  public Node2VecOptions withLength(int length) {
    return new Node2VecOptions(dimensions, walks, length, window, negatives, p, q);
  }

  public Node2VecOptions withWindow(int window) {
    return new Node2VecOptions(dimensions, walks, length, window, negatives, p, q);
  }

  public Node2VecOptions withNegatives(int negatives) {
    return new Node2VecOptions(dimensions, walks, length, window, negatives, p, q);
  }

  public Node2VecOptions withP(double p) {
    return new Node2VecOptions(dimensions, walks, length, window, negatives, p, q);
  }

  public Node2VecOptions withQ(double q) {
    return new Node2VecOptions(dimensions, walks, length, window, negatives, p, q);
  }
}
