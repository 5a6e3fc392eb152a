package dev.kith.report;

import dev.kith.storage.Graph;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The people whose ego networks a report reads: everyone with a friend, or a bounded sample. */
final class EgoSample {
  /** A sample has about this many arcs. */
  static final int MOST_ARCS = 500_000;

  private final int[] people;
  private final boolean whole;

  EgoSample(Graph graph, int mostArcs, long seed) {
    whole = graph.arcs() <= mostArcs;
    double share = (double) mostArcs / graph.arcs();
    // A larger hub would be much of the sample by itself.
    int mostFriends = whole ? Integer.MAX_VALUE : mostArcs / 10;
    SplittableRandom random = new SplittableRandom(seed);
    people =
        IntStream.range(0, graph.people())
            .filter(_ -> random.nextDouble() < share)
            .filter(person -> graph.degree(person) > 0 && graph.degree(person) <= mostFriends)
            .toArray();
  }

  /** Ascending. Callers must not change it. */
  int[] people() {
    return people;
  }

  boolean whole() {
    return whole;
  }
}
