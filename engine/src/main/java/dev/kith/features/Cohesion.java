package dev.kith.features;

import dev.kith.divide.LocalGraph;
import dev.kith.divide.Scratch;
import dev.kith.ego.EgoNetwork;

/**
 * The share of pairs of an arc's common friends who know each other. It is high inside one circle,
 * and low for a tie that spans several, as a spouse's does (Backstrom and Kleinberg's dispersion).
 */
final class Cohesion {
  /** Members of larger ego networks share bits, which keeps the cost per edge bounded. */
  private static final int MOST_WORDS = 16;

  private final EgoNetwork network;
  private long[] neighbours = new long[0];
  private int[] closed = new int[0];

  Cohesion(EgoNetwork network) {
    this.network = network;
  }

  void count() {
    LocalGraph inner = network.inner();
    int words = Math.min(Math.ceilDiv(network.size(), Long.SIZE), MOST_WORDS);
    neighbours = Scratch.zeros(neighbours, network.size() * words);
    closed = Scratch.zeros(closed, network.size());
    for (int edge = 0; edge < inner.edges(); edge++) {
      int a = inner.edgeSource(edge);
      int b = inner.edgeTarget(edge);
      neighbours[a * words + (b >>> 6 & MOST_WORDS - 1)] |= 1L << b;
      neighbours[b * words + (a >>> 6 & MOST_WORDS - 1)] |= 1L << a;
    }
    for (int edge = 0; edge < inner.edges(); edge++) {
      int a = inner.edgeSource(edge);
      int b = inner.edgeTarget(edge);
      int shared = 0;
      for (int word = 0; word < words; word++) {
        shared += Long.bitCount(neighbours[a * words + word] & neighbours[b * words + word]);
      }
      closed[a] += shared;
      closed[b] += shared;
    }
  }

  float of(int member) {
    float common = network.inner().degree(member);
    return common < 2 ? 0 : Math.min(1, closed[member] / (common * (common - 1)));
  }
}
