package dev.kith.divide;

import java.util.Arrays;

/**
 * A small undirected graph without loops or parallel edges, which one worker fills again and again:
 * {@link #reset}, then {@link #addEdge} for each edge, then {@link #build}.
 *
 * <p>It takes 4 bytes a vertex and 16 an edge, and keeps the room of the largest graph it has held.
 */
public final class LocalGraph {
  private int vertices;
  private int edges;
  private int[] lower = new int[64];
  private int[] upper = new int[64];
  private int[] offsets = new int[2];
  private int[] targets = new int[0];

  /** An empty graph. */
  public LocalGraph() {}

  /** Starts a graph without edges on the vertices 0 to {@code vertices - 1}. */
  public void reset(int vertices) {
    this.vertices = vertices;
    edges = 0;
    offsets = Scratch.fit(offsets, vertices + 2);
    Arrays.fill(offsets, 0, vertices + 2, 0);
  }

  /** Adds an edge with {@code a < b}. Edges must come in ascending order of (a, b). */
  public void addEdge(int a, int b) {
    int e = edges;
    assert a < b && b < vertices;
    assert e == 0 || lower[e - 1] < a || (lower[e - 1] == a && upper[e - 1] < b);
    if (e == lower.length) {
      lower = Arrays.copyOf(lower, e + e / 2);
      upper = Arrays.copyOf(upper, e + e / 2);
    }
    lower[e] = a;
    upper[e] = b;
    offsets[a + 2]++;
    offsets[b + 2]++;
    edges = e + 1;
  }

  /** Lays out the lists of neighbours. Call it once, after the last edge. */
  public void build() {
    targets = Scratch.fit(targets, 2 * edges);
    // Degrees were counted two places up. Summing leaves the start of v at v + 1, and filling the
    // list moves that on to its end, which is the start of v + 1.
    for (int v = 2; v <= vertices; v++) {
      offsets[v] += offsets[v - 1];
    }
    for (int e = 0; e < edges; e++) {
      int a = lower[e];
      int b = upper[e];
      targets[offsets[a + 1]++] = b;
      targets[offsets[b + 1]++] = a;
    }
  }

  /** The number of vertices. */
  public int vertices() {
    return vertices;
  }

  /** The number of edges. */
  public int edges() {
    return edges;
  }

  /** The number of neighbours of a vertex. */
  public int degree(int vertex) {
    return offsets[vertex + 1] - offsets[vertex];
  }

  /** The list of v spans {@code offsets[v]} to {@code offsets[v + 1]}. Valid until the reset. */
  public int[] offsets() {
    return offsets;
  }

  /** All lists of neighbours, each ascending. Valid until the reset. */
  public int[] targets() {
    return targets;
  }

  /** The lesser end of an edge, numbered in the order added. */
  public int edgeSource(int edge) {
    return lower[edge];
  }

  /** The greater end of an edge, numbered in the order added. */
  public int edgeTarget(int edge) {
    return upper[edge];
  }
}
