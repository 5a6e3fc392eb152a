package dev.kith.embed;

/**
 * A graph to walk on, in compressed sparse rows. Each edge is an arc from both ends; one that may
 * not be walked has weight 0. Thread-safe.
 */
public interface WalkGraph {
  int nodes();

  /** The number of a node's first arc. For {@link #nodes} it is the number of arcs. */
  long firstArc(int node);

  int target(long arc);

  /** The arc from one node to another, or a negative number. */
  long findArc(int from, int to);

  /** False if every weight is 1. */
  boolean weighted();

  float weight(long arc);

  /** The weight of an arc's edge, whichever way that points. */
  default float undirectedWeight(long arc) {
    return weight(arc);
  }
}
