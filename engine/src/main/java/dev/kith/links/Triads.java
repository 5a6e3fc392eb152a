package dev.kith.links;

import static dev.kith.storage.Directions.IN;
import static dev.kith.storage.Directions.OUT;

import dev.kith.features.FeatureRow;

/** The common friends of a pair and, with direction, each way in which their ties can point. */
record Triads(Pair pair) implements PairFeatures {
  @Override
  public void write(FeatureRow row) {
    LinkGraph graph = pair.graph;
    float inverses = 0;
    float inverseRoots = 0;
    float rarest = 0;
    for (int i = 0; i < pair.commons; i++) {
      float inverse = 1f / graph.degree(pair.common(i));
      inverses += inverse;
      inverseRoots += (float) Math.sqrt(inverse);
      rarest = Math.max(rarest, inverse);
    }
    float ofSource = graph.degree(pair.source);
    float ofTarget = graph.degree(pair.target);
    row.put(pair.commons > 0);
    row.putLog(pair.commons);
    row.put(PairFeatures.log(inverses, 0.01f));
    row.put(PairFeatures.log(inverseRoots, 0.1f));
    row.put(PairFeatures.log(rarest, 0.01f));
    row.put(pair.commons / Math.max(1, ofSource));
    row.put(pair.commons / Math.max(1, ofTarget));
    row.put(
        PairFeatures.log(pair.commons / Math.max(1, ofSource + ofTarget - pair.commons), 0.01f));
    if (graph.isDirected()) {
      row.put((graph.way(pair.source, pair.target) & IN) != 0);
      putTriad(OUT, IN, row);
      putTriad(IN, OUT, row);
      putTriad(OUT, OUT, row);
      putTriad(IN, IN, row);
    }
  }

  private void putTriad(int fromSource, int fromTarget, FeatureRow row) {
    int count = 0;
    float inverses = 0;
    for (int i = 0; i < pair.commons; i++) {
      int is = pair.isTriad(i, fromSource, fromTarget);
      count += is;
      inverses += is / (float) pair.graph.degree(pair.common(i));
    }
    row.put(count > 0);
    row.putLog(count);
    row.put(PairFeatures.log(inverses, 0.01f));
    row.put(count / (float) Math.max(1, pair.graph.degree(pair.source, fromSource)));
    row.put(count / (float) Math.max(1, pair.graph.degree(pair.target, fromTarget)));
  }
}
