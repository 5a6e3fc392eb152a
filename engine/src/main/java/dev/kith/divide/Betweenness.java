package dev.kith.divide;

import dev.kith.models.kernel.Simd;
import org.jspecify.annotations.Nullable;

/**
 * Edge betweenness from scratch, by Brandes' algorithm (J. Math. Sociol. 25, 2001), in O(mn). Each
 * unordered pair of vertices spreads one unit evenly over its shortest paths.
 */
final class Betweenness {
  private final ScalarBrandes scalar;
  private final @Nullable VectorBrandes vector;

  Betweenness(Runnable poll) {
    scalar = new ScalarBrandes(poll);
    vector = Simd.enabled() ? new VectorBrandes(poll) : null;
  }

  /** Puts the betweenness of edge e of a connected graph in {@code scores[first + e]}. */
  void score(LocalGraph graph, double[] scores, int first) {
    if (vector == null || !vector.score(graph, scores, first)) {
      scalar.score(graph, scores, first);
    }
  }
}
