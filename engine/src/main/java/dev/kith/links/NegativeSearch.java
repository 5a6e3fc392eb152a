package dev.kith.links;

import static dev.kith.storage.Directions.OUT;

import dev.kith.api.LinkOptions.Negatives;
import dev.kith.storage.Graph;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Proves that a graph has no negatives, before any features are computed for it. */
final class NegativeSearch {
  /** A few seconds of work. A larger union of cliques is left to the bounded sampling. */
  private static final long MAX_PATH_COUNT = 200_000_000;

  private NegativeSearch() {}

  /** False only if the graph certainly has none. An ordinary graph is decided at its first node. */
  static boolean mayHaveNegatives(LinkGraph graph, Negatives negatives) {
    int nodeCount = graph.lists().people();
    return switch (negatives) {
      case RANDOM ->
          IntStream.range(0, nodeCount).anyMatch(v -> graph.outDegree(v) < nodeCount - 1);
      case TWO_HOP -> mayHaveOpenPath(graph);
    };
  }

  /** Searches for a path of two arcs whose source has no arc to its target. */
  private static boolean mayHaveOpenPath(LinkGraph graph) {
    Graph lists = graph.lists();
    long pathCount = 0;
    for (int source = 0; source < lists.people(); source++) {
      int[] neighbors =
          LongStream.range(lists.firstArc(source), lists.firstArc(source + 1))
              .filter(arc -> (graph.way(arc) & OUT) != 0)
              .mapToInt(lists::target)
              .toArray();
      IntSet reached = new IntOpenHashSet(neighbors);
      reached.add(source);
      for (int neighbor : neighbors) {
        pathCount += lists.degree(neighbor);
        if (pathCount > MAX_PATH_COUNT || hasArcOutside(graph, neighbor, reached)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean hasArcOutside(LinkGraph graph, int node, IntSet targets) {
    Graph lists = graph.lists();
    for (long arc = lists.firstArc(node), end = lists.firstArc(node + 1); arc < end; arc++) {
      if ((graph.way(arc) & OUT) != 0 && !targets.contains(lists.target(arc))) {
        return true;
      }
    }
    return false;
  }
}
