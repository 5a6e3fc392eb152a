package dev.kith.api;

import java.util.Locale;

/** A way to divide an ego network into local communities. */
public enum Divider {
  /** For each connected component, the first of the others that its size makes affordable. */
  AUTO,
  /** Exact Girvan-Newman, as in LoCEC. It refuses components that would take many minutes. */
  GN,
  /** Girvan-Newman that removes 3% of a component's edges at a time and stops early. */
  GN_BATCH,
  /** Deterministic Louvain with connected communities: the fastest. */
  LOUVAIN;

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
