package dev.kith.divide;

import java.util.Arrays;

/** The connected components of a graph, numbered in order of their lowest vertex. */
final class Components {
  private LocalGraph graph = new LocalGraph();
  private int count;
  private int[] componentOf = new int[0];
  private int[] rank = new int[0];
  private int[] members = new int[0];
  private int[] start = new int[0];
  private int[] edges = new int[0];

  /** Finds the components of a graph, which must not change while they are in use. */
  void find(LocalGraph graph) {
    this.graph = graph;
    int vertices = graph.vertices();
    componentOf = Scratch.fit(componentOf, vertices);
    rank = Scratch.fit(rank, vertices);
    members = Scratch.fit(members, vertices);
    start = Scratch.fit(start, vertices + 1);
    edges = Scratch.fit(edges, vertices);
    Arrays.fill(componentOf, 0, vertices, -1);
    count = 0;
    int placed = 0;
    for (int v = 0; v < vertices; v++) {
      if (componentOf[v] < 0) {
        start[count + 1] = placed;
        edges[count] = 0;
        placed += flood(v, vertices - placed);
        count++;
      }
    }
    // Filling a component moves its start, kept one place up, on to the start of the next.
    for (int v = 0; v < vertices; v++) {
      int component = componentOf[v];
      members[start[component + 1]++] = v;
      edges[component] += graph.degree(v);
    }
    for (int i = 0; i < vertices; i++) {
      rank[members[i]] = i - start[componentOf[members[i]]];
    }
  }

  /** Marks all that a vertex reaches and returns how many, which cannot exceed {@code unmarked}. */
  private int flood(int root, int unmarked) {
    int[] offsets = graph.offsets();
    int[] targets = graph.targets();
    int[] queue = members;
    int size = 0;
    queue[size++] = root;
    componentOf[root] = count;
    for (int head = 0; head < size && size < unmarked; head++) {
      int v = queue[head];
      for (int i = offsets[v], end = offsets[v + 1]; i < end; i++) {
        int w = targets[i];
        if (componentOf[w] < 0) {
          componentOf[w] = count;
          queue[size++] = w;
        }
      }
    }
    return size;
  }

  LocalGraph graph() {
    return graph;
  }

  int count() {
    return count;
  }

  int of(int vertex) {
    return componentOf[vertex];
  }

  int vertices(int component) {
    return start[component + 1] - start[component];
  }

  int edges(int component) {
    return edges[component] / 2;
  }

  /** A component's vertex of the given rank, counted from the lowest. */
  int member(int component, int rank) {
    return members[start[component] + rank];
  }

  /**
   * One component as a graph whose vertices are ranks: the whole graph if that is connected, else
   * {@code spare}, filled.
   */
  LocalGraph subgraph(int component, LocalGraph spare) {
    if (count == 1) {
      return graph;
    }
    int[] offsets = graph.offsets();
    int[] targets = graph.targets();
    int vertices = vertices(component);
    spare.reset(vertices);
    for (int a = 0; a < vertices; a++) {
      int v = member(component, a);
      for (int i = offsets[v], end = offsets[v + 1]; i < end; i++) {
        if (targets[i] > v) {
          spare.addEdge(a, rank[targets[i]]);
        }
      }
    }
    spare.build();
    return spare;
  }
}
