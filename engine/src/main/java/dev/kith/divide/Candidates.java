package dev.kith.divide;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;

/** Parts of an ego network, queued by the betweenness of the edge that each would lose next. */
final class Candidates {
  /** Values down to this share of another tie with it. */
  static final double TIE = 1 - 1e-5;

  private double[] betweenness = new double[0];
  private long[] pair = new long[0];
  private final IntHeapPriorityQueue queue = new IntHeapPriorityQueue(this::compare);

  /** Empties the queue, for parts numbered below the given limit. */
  void clear(int parts) {
    betweenness = Scratch.fit(betweenness, parts);
    pair = Scratch.fit(pair, parts);
    queue.clear();
  }

  /** Queues a part whose top edge joins the ego network's vertices {@code a < b}. */
  void add(int part, double value, int a, int b) {
    betweenness[part] = value;
    pair[part] = (long) a << 32 | b;
    queue.enqueue(part);
  }

  boolean isEmpty() {
    return queue.isEmpty();
  }

  /** Takes out the part of highest betweenness; of those that tie, the one with the lowest pair. */
  int take() {
    return queue.dequeueInt();
  }

  private int compare(int first, int second) {
    double x = betweenness[first];
    double y = betweenness[second];
    return Math.min(x, y) >= TIE * Math.max(x, y)
        ? Long.compare(pair[first], pair[second])
        : Double.compare(y, x);
  }
}
