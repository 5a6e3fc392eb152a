package dev.kith.events;

import dev.kith.embed.WalkGraph;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import java.util.Arrays;

/**
 * CASM's graph of which amounts are sent on which dates: the amount tokens, then the date tokens.
 * An edge weighs count(a, d) / sqrt(count(a) count(d)).
 */
final class AmountDateGraph implements WalkGraph {
  private final int amounts;
  private final long[] arcs;
  private final float[] weights;
  private final int[] starts;

  /** {@code counts} has each edge's events under both its {@link #arc}s. */
  AmountDateGraph(int amounts, int dates, Long2IntMap counts) {
    this.amounts = amounts;
    arcs = counts.keySet().longStream().sorted().toArray();
    starts = new int[amounts + dates + 1];
    double[] totals = new double[amounts + dates];
    for (long arc : arcs) {
      starts[source(arc) + 1]++;
      totals[source(arc)] += counts.get(arc);
    }
    for (int node = 0; node < nodes(); node++) {
      starts[node + 1] += starts[node];
    }
    weights = new float[arcs.length];
    for (int i = 0; i < arcs.length; i++) {
      weights[i] =
          (float) (counts.get(arcs[i]) / Math.sqrt(totals[source(arcs[i])] * totals[target(i)]));
    }
  }

  static long arc(int from, int to) {
    return (long) from << Integer.SIZE | to;
  }

  private static int source(long arc) {
    return (int) (arc >>> Integer.SIZE);
  }

  /** How many of the first nodes are amounts. */
  public int amounts() {
    return amounts;
  }

  @Override
  public int nodes() {
    return starts.length - 1;
  }

  @Override
  public long firstArc(int node) {
    return starts[node];
  }

  @Override
  public int target(long arc) {
    return (int) arcs[(int) arc];
  }

  @Override
  public long findArc(int from, int to) {
    return Arrays.binarySearch(arcs, starts[from], starts[from + 1], arc(from, to));
  }

  @Override
  public boolean weighted() {
    return true;
  }

  @Override
  public float weight(long arc) {
    return weights[(int) arc];
  }
}
