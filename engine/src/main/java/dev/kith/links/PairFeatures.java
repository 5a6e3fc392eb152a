package dev.kith.links;

import dev.kith.api.LinkMethod;
import dev.kith.features.FeatureRow;
import dev.kith.models.kernel.Kernels;
import java.util.List;
import java.util.stream.Stream;

/** One kind of evidence about a worker's {@link Pair}. */
interface PairFeatures {
  /** Appends the same number of features for any pair of a graph. */
  void write(FeatureRow row);

  /** All that a method which learns reads. */
  static PairFeatures of(LinkMethod method, Pair pair) {
    if (method == LinkMethod.TRIADIC) {
      return row -> {
        row.putLog(pair.paths);
        row.put(Kernels.log1p(10 * pair.resourceAllocation()));
        row.putLog(pair.graph.outDegree(pair.source));
        row.putLog(pair.graph.inDegree(pair.target));
      };
    }
    List<PairFeatures> paths =
        pair.graph.isDirected()
            ? List.of(new ThreeHops(pair, 8, false), new ThreeHops(pair, 32, true))
            : List.of(new ThreeHops(pair, 32, false));
    PairFeatures[] groups =
        Stream.concat(
                Stream.of(new Standing(pair), new Triads(pair), new Balls(pair)), paths.stream())
            .toArray(PairFeatures[]::new);
    return row -> {
      for (PairFeatures group : groups) {
        group.write(row);
      }
    };
  }

  /** How many features that is, found by writing them for two strangers. */
  static int width(LinkMethod method, LinkGraph graph) {
    Pair pair = new Pair(graph.view());
    pair.moveTo(LinkGraph.STRANGER, LinkGraph.STRANGER);
    FeatureRow row = new FeatureRow().moveTo(new float[1024], 0);
    of(method, pair).write(row);
    return row.position();
  }

  /** A logarithm that tells apart values down to about {@code least}, and is 0 at 0. */
  static float log(float value, float least) {
    return Kernels.log1p(value / least);
  }
}
