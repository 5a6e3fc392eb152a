package dev.kith.divide;

import dev.kith.divide.Graphs.Edge;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Betweenness, modularity and Girvan-Newman, written to be plainly right. */
final class Oracle {
  private static final double TIE = 1 - 1e-5;

  /** A breadth-first search with exact counts of shortest paths. */
  private static final class Search {
    final List<Integer> order = new ArrayList<>();
    final int[] distance;
    final BigInteger[] paths;

    Search(List<List<Integer>> neighbours, int source) {
      distance = new int[neighbours.size()];
      paths = new BigInteger[neighbours.size()];
      Arrays.fill(distance, -1);
      Arrays.fill(paths, BigInteger.ZERO);
      distance[source] = 0;
      paths[source] = BigInteger.ONE;
      order.add(source);
      for (int i = 0; i < order.size(); i++) {
        int v = order.get(i);
        for (int w : neighbours.get(v)) {
          if (distance[w] < 0) {
            distance[w] = distance[v] + 1;
            order.add(w);
          }
          if (distance[w] == distance[v] + 1) {
            paths[w] = paths[w].add(paths[v]);
          }
        }
      }
    }

    /** The share of the paths to w that come through its predecessor v. */
    double share(int v, int w) {
      return paths[v].doubleValue() / paths[w].doubleValue();
    }
  }

  private Oracle() {}

  static double[] betweenness(int vertices, List<Edge> edges) {
    List<List<Integer>> neighbours = neighbours(vertices, edges);
    double[] scores = new double[edges.size()];
    for (int source = 0; source < vertices; source++) {
      Search search = new Search(neighbours, source);
      double[] behind = new double[vertices];
      for (int v : search.order.reversed()) {
        for (int w : neighbours.get(v)) {
          if (search.distance[w] > search.distance[v]) {
            behind[v] += search.share(v, w) * (1 + behind[w]);
          }
        }
      }
      for (int e = 0; e < edges.size(); e++) {
        int a = edges.get(e).a();
        int b = edges.get(e).b();
        if (search.distance[a] < search.distance[b]) {
          scores[e] += search.share(a, b) * (1 + behind[b]) / 2;
        } else if (search.distance[b] < search.distance[a]) {
          scores[e] += search.share(b, a) * (1 + behind[a]) / 2;
        }
      }
    }
    return scores;
  }

  /** Components, numbered in order of their lowest vertex. */
  static int[] components(int vertices, List<Edge> edges) {
    List<List<Integer>> neighbours = neighbours(vertices, edges);
    int[] component = new int[vertices];
    Arrays.fill(component, -1);
    int count = 0;
    for (int v = 0; v < vertices; v++) {
      if (component[v] < 0) {
        for (int w : new Search(neighbours, v).order) {
          component[w] = count;
        }
        count++;
      }
    }
    return component;
  }

  /** Modularity times 4m². */
  static long modularity(LocalGraph graph, int[] community) {
    long[] volume = new long[graph.vertices()];
    long inside = 0;
    for (Edge edge : Graphs.edges(graph)) {
      volume[community[edge.a()]]++;
      volume[community[edge.b()]]++;
      inside += community[edge.a()] == community[edge.b()] ? 1 : 0;
    }
    return 4 * inside * graph.edges() - Arrays.stream(volume).map(x -> x * x).sum();
  }

  /** Removes a share of the top edge's component at a time, at least one edge. */
  static int[] girvanNewman(LocalGraph graph, int percent, double maxDecline) {
    int vertices = graph.vertices();
    List<Edge> left = Graphs.edges(graph);
    int[] best = components(vertices, left);
    while (!left.isEmpty()) {
      double[] scores = betweenness(vertices, left);
      int[] component = components(vertices, left);
      int top = highest(scores, IntStream.range(0, left.size()).toArray(), 1)[0];
      int[] rivals =
          IntStream.range(0, left.size())
              .filter(e -> component[left.get(e).a()] == component[left.get(top).a()])
              .toArray();
      int[] gone = highest(scores, rivals, Math.max(1, Math.ceilDiv(rivals.length * percent, 100)));
      left.removeAll(Arrays.stream(gone).mapToObj(left::get).toList());
      int[] now = components(vertices, left);
      long gain = modularity(graph, now) - modularity(graph, best);
      if (gain > 0) {
        best = now;
      } else if (-gain / (4.0 * graph.edges() * graph.edges()) >= maxDecline) {
        break;
      }
    }
    return best;
  }

  /** The top edges: those clearly above the last of them, then the lowest that tie with it. */
  private static int[] highest(double[] scores, int[] edges, int count) {
    double last =
        Arrays.stream(edges).mapToDouble(e -> scores[e]).sorted().toArray()[edges.length - count];
    return IntStream.concat(
            Arrays.stream(edges).filter(e -> scores[e] * TIE > last),
            Arrays.stream(edges).filter(e -> scores[e] >= last * TIE))
        .distinct()
        .limit(count)
        .toArray();
  }

  private static List<List<Integer>> neighbours(int vertices, List<Edge> edges) {
    List<List<Integer>> lists = new ArrayList<>();
    for (int v = 0; v < vertices; v++) {
      lists.add(new ArrayList<>());
    }
    for (Edge edge : edges) {
      lists.get(edge.a()).add(edge.b());
      lists.get(edge.b()).add(edge.a());
    }
    return lists;
  }
}
