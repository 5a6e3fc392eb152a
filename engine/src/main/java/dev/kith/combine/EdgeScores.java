package dev.kith.combine;

import dev.kith.divide.Scratch;
import dev.kith.job.ArcColumn;
import dev.kith.storage.Graph;
import java.util.Arrays;

/** Joins each of an ego's arcs with the one that comes back. A worker owns it. */
public final class EdgeScores {
  private final Graph graph;
  private final ArcColumn scores;
  private final int[] sums;
  private final int[] reverseScores;
  private int[] friends = new int[0];
  private long[] reverseArcs = new long[0];
  private int[] spans = new int[0];
  private long firstArc;
  private int first;
  private int end;

  @SuppressWarnings("unused") // Keeps the compiler from dropping the loads that prefetch.
  private int prefetched;

  public EdgeScores(Graph graph, ArcColumn scores) {
    this.graph = graph;
    this.scores = scores;
    sums = new int[scores.bytesPerArc()];
    reverseScores = new int[scores.bytesPerArc()];
  }

  /** Turns to an ego's edges: all of them, or those to later people. */
  public void moveTo(int ego, boolean all) {
    end = graph.degree(ego);
    firstArc = graph.firstArc(ego);
    friends = Scratch.fit(friends, end);
    reverseArcs = Scratch.fit(reverseArcs, end);
    graph.copyTargets(firstArc, end, friends);
    first = all ? 0 : ~Arrays.binarySearch(friends, 0, end, ego);
    findReverseArcs(ego);
    int sum = 0;
    for (int i = first; i < end; i++) {
      sum += scores.unsignedByte(reverseArcs[i], 0);
    }
    prefetched += sum;
  }

  /**
   * Bisects all the friends' lists in step, without branches, so that their cache misses overlap.
   * Each reverse arc is among the {@code spans[i]} arcs from {@code reverseArcs[i]}.
   */
  private void findReverseArcs(int ego) {
    spans = Scratch.fit(spans, end);
    int widest = 0;
    for (int i = first; i < end; i++) {
      reverseArcs[i] = graph.firstArc(friends[i]);
      spans[i] = graph.degree(friends[i]);
      widest = Math.max(widest, spans[i]);
    }
    for (; widest > 1; widest -= widest / 2) {
      for (int i = first; i < end; i++) {
        int half = spans[i] >>> 1;
        int beyond = (ego - graph.target(reverseArcs[i] + half)) >> 31;
        reverseArcs[i] += half & ~beyond;
        spans[i] -= half;
      }
    }
  }

  /** The first member whose edge is in hand. */
  public int first() {
    return first;
  }

  public int end() {
    return end;
  }

  public int friend(int member) {
    return friends[member];
  }

  /** The sums of the two arcs' scores, valid until the next call. */
  public int[] of(int member) {
    scores.copyUnsignedBytes(firstArc + member, sums, 0);
    scores.copyUnsignedBytes(reverseArcs[member], reverseScores, 0);
    for (int c = 0; c < sums.length; c++) {
      sums[c] += reverseScores[c];
    }
    return sums;
  }
}
