package dev.kith.divide;

import dev.kith.api.Divider;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Graphs for tests. */
final class Graphs {
  record Edge(int a, int b) {}

  private Graphs() {}

  static LocalGraph of(int vertices, int... ends) {
    return of(
        vertices,
        IntStream.range(0, ends.length / 2)
            .mapToObj(i -> new Edge(ends[2 * i], ends[2 * i + 1]))
            .toList());
  }

  static LocalGraph of(int vertices, List<Edge> edges) {
    LocalGraph graph = new LocalGraph();
    graph.reset(vertices);
    edges.stream()
        .map(e -> new Edge(Math.min(e.a, e.b), Math.max(e.a, e.b)))
        .distinct()
        .sorted(Comparator.comparingInt(Edge::a).thenComparingInt(Edge::b))
        .forEach(e -> graph.addEdge(e.a, e.b));
    graph.build();
    return graph;
  }

  /** The graph of the pairs {@code a < b} that pass a test. */
  static LocalGraph where(int vertices, BiPredicate<Integer, Integer> joined) {
    List<Edge> edges = new ArrayList<>();
    for (int a = 0; a < vertices; a++) {
      for (int b = a + 1; b < vertices; b++) {
        if (joined.test(a, b)) {
          edges.add(new Edge(a, b));
        }
      }
    }
    return of(vertices, edges);
  }

  static LocalGraph grid(int side) {
    return where(side * side, (a, b) -> b - a == side || (b - a == 1 && b % side != 0));
  }

  /** Layers of three, each fully joined to the next. */
  static LocalGraph layers(int count) {
    return where(3 * count, (a, b) -> b / 3 == a / 3 + 1);
  }

  /** Interleaved circles of random density, often disconnected. */
  static LocalGraph circles(int vertices, Random random) {
    int[] circle = random.ints(vertices, 0, 1 + random.nextInt(5)).toArray();
    double inside = Math.min(random.nextDouble(0.1, 1.2), 20.0 / vertices);
    double across = random.nextInt(3) * 0.5 / vertices;
    return where(
        vertices, (a, b) -> random.nextDouble() < (circle[a] == circle[b] ? inside : across));
  }

  /** Circles made connected by a random tree. */
  static LocalGraph connected(int vertices, Random random) {
    List<Edge> edges = edges(circles(vertices, random));
    for (int v = 1; v < vertices; v++) {
      edges.add(new Edge(random.nextInt(v), v));
    }
    return of(vertices, edges);
  }

  static List<Edge> edges(LocalGraph graph) {
    List<Edge> edges = new ArrayList<>();
    for (int e = 0; e < graph.edges(); e++) {
      edges.add(new Edge(graph.edgeSource(e), graph.edgeTarget(e)));
    }
    return edges;
  }

  static int[] divide(Divider divider, LocalGraph graph) {
    return divide(new Partitioner(divider, () -> {}), graph);
  }

  static int[] divide(Partitioner partitioner, LocalGraph graph) {
    int[] community = new int[graph.vertices()];
    partitioner.divide(graph, community);
    return community;
  }
}
