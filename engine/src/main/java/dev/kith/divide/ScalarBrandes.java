package dev.kith.divide;

import java.util.Arrays;

/**
 * Brandes' algorithm, one source at a time, for any connected graph. A count of paths is {@code
 * paths[v]} times 2 to the power {@code exponent[v]}, so it cannot overflow.
 */
final class ScalarBrandes {
  private static final int RESCALE_BITS = 256;
  private static final double RESCALE_ABOVE = Math.scalb(1.0, RESCALE_BITS);

  private final Runnable poll;
  private int[] order = new int[0];
  private int[] distance = new int[0];
  private double[] paths = new double[0];
  private int[] exponent = new int[0];

  /** The load that each path to a vertex carries for it and those behind it, scaled inversely. */
  private double[] load = new double[0];

  ScalarBrandes(Runnable poll) {
    this.poll = poll;
  }

  /** Puts the betweenness of edge e in {@code scores[first + e]}. */
  void score(LocalGraph graph, double[] scores, int first) {
    int vertices = graph.vertices();
    order = Scratch.fit(order, vertices);
    distance = Scratch.fit(distance, vertices);
    paths = Scratch.fit(paths, vertices);
    exponent = Scratch.fit(exponent, vertices);
    load = Scratch.fit(load, vertices);
    Arrays.fill(scores, first, first + graph.edges(), 0);
    for (int source = 0; source < vertices; source++) {
      poll.run();
      countPaths(graph, source);
      gatherLoads(graph);
      // A pair crosses an edge upwards from exactly one of its ends, so one direction is enough.
      for (int e = 0; e < graph.edges(); e++) {
        int a = graph.edgeSource(e);
        int b = graph.edgeTarget(e);
        if (distance[b] > distance[a]) {
          scores[first + e] += rescale(paths[a] * load[b], a, b);
        }
      }
    }
  }

  private void countPaths(LocalGraph graph, int source) {
    int[] offsets = graph.offsets();
    int[] targets = graph.targets();
    Arrays.fill(distance, 0, graph.vertices(), -1);
    order[0] = source;
    distance[source] = 0;
    paths[source] = 1;
    exponent[source] = 0;
    for (int head = 0, size = 1; head < size; head++) {
      int v = order[head];
      if (paths[v] > RESCALE_ABOVE) {
        paths[v] /= RESCALE_ABOVE;
        exponent[v] += RESCALE_BITS;
      }
      for (int i = offsets[v], end = offsets[v + 1]; i < end; i++) {
        int w = targets[i];
        if (distance[w] < 0) {
          order[size++] = w;
          distance[w] = distance[v] + 1;
          paths[w] = paths[v];
          exponent[w] = exponent[v];
        } else if (distance[w] > distance[v]) {
          if (exponent[w] < exponent[v]) {
            paths[w] = rescale(paths[w], w, v);
            exponent[w] = exponent[v];
          }
          paths[w] += rescale(paths[v], v, w);
        }
      }
    }
  }

  private void gatherLoads(LocalGraph graph) {
    int[] offsets = graph.offsets();
    int[] targets = graph.targets();
    for (int position = graph.vertices() - 1; position > 0; position--) {
      int v = order[position];
      double sum = 1 / paths[v];
      for (int i = offsets[v], end = offsets[v + 1]; i < end; i++) {
        int w = targets[i];
        if (distance[w] > distance[v]) {
          sum += rescale(load[w], v, w);
        }
      }
      load[v] = sum;
    }
  }

  /** Converts a count from the scale of one vertex to that of another. */
  private double rescale(double value, int from, int to) {
    return exponent[from] == exponent[to]
        ? value
        : Math.scalb(value, exponent[from] - exponent[to]);
  }
}
