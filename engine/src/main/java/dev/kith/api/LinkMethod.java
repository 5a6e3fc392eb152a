package dev.kith.api;

import java.util.Locale;

/**
 * A way to score a missing tie. With direction, a common friend lies on a path from source to
 * target.
 */
public enum LinkMethod {
  /** Networks on triads, paths of three ties, short walks and the friends' degrees. */
  KITH,
  /** A network on common friends, their sum by inverse degree, and the two degrees. */
  TRIADIC,
  /** The number of common friends. */
  COMMON_NEIGHBOURS,
  /** Their sum by the inverse logarithm of their degrees. */
  ADAMIC_ADAR,
  /** Their sum by the inverse of their degrees. */
  RESOURCE_ALLOCATION,
  /** Their share of all the two people's friends. */
  JACCARD,
  /** The product of the two degrees. */
  PREFERENTIAL_ATTACHMENT;

  /** Whether it is trained, and gives probabilities. The others are formulas. */
  public boolean learns() {
    return this == KITH || this == TRIADIC;
  }

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
