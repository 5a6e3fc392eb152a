package dev.kith.api;

/** How an edge's probabilities become its type. */
public enum Decision {
  /** Favours rare types, by as much as gave the best macro-F1 in training. */
  BALANCED,
  /** Takes the most probable type: best for accuracy. */
  LIKELIEST
}
