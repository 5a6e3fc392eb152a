package dev.kith.features;

import dev.kith.divide.LocalGraph;
import dev.kith.divide.Scratch;
import dev.kith.ego.EgoNetwork;
import dev.kith.ego.LocalCommunities;
import dev.kith.models.kernel.Kernels;

/** How an ego's friends interact with each other: the sums behind the paper's Equation 1. */
final class InnerInteractions {
  /**
   * Counts are fetched in batches, packed without padding. Sums take whole vectors all the same:
   * what spills from the next edge lands in padding, which nothing reads.
   */
  private static final int BATCH = 128;

  private final EgoNetwork network;
  private final LocalCommunities communities;
  private final Columns columns;
  private final int width;
  private final int stride;
  private final float[] batch;
  private float[] inside = new float[0];
  private float[] logsAround = new float[0];
  private float[] totals = new float[0];
  private boolean summed;

  InnerInteractions(Columns columns, EgoNetwork network, LocalCommunities communities) {
    this.network = network;
    this.communities = communities;
    this.columns = columns;
    width = columns.interactions().size();
    stride = Kernels.pad(width);
    batch = new float[BATCH * width + stride];
  }

  /** Notes that the ego has changed. */
  void forget() {
    summed = false;
  }

  /** Sums the current ego's interactions, once however many groups of features ask. */
  void sum() {
    if (summed || width == 0) {
      return;
    }
    summed = true;
    inside = Scratch.zeros(inside, Math.multiplyExact(network.size(), stride));
    logsAround = Scratch.zeros(logsAround, network.size() * stride);
    for (int first = 0; first < network.inner().edges(); first += BATCH) {
      addBatch(first, Math.min(BATCH, network.inner().edges() - first));
    }
    totals = Scratch.fit(totals, communities.count() * stride);
    for (int c = 0; c < communities.count(); c++) {
      Kernels.sumRows(
          inside,
          stride,
          communities.members(),
          communities.start(c),
          communities.start(c + 1),
          totals,
          c * stride);
    }
    // Each edge was summed from both ends.
    Kernels.scale(totals, 0, 0.5f, totals, 0, communities.count() * stride);
  }

  private void addBatch(int first, int count) {
    LocalGraph inner = network.inner();
    columns.gatherCounts(network.innerArcs(), first, first + count, batch, width);
    for (int i = 0; i < count; i++) {
      int a = inner.edgeSource(first + i);
      int b = inner.edgeTarget(first + i);
      if (communities.of(a) == communities.of(b)) {
        Kernels.add(batch, i * width, inside, a * stride, stride);
        Kernels.add(batch, i * width, inside, b * stride, stride);
      }
    }
    Kernels.log1p(batch, 0, Kernels.pad(count * width));
    for (int i = 0; i < count; i++) {
      Kernels.add(batch, i * width, logsAround, inner.edgeSource(first + i) * stride, stride);
      Kernels.add(batch, i * width, logsAround, inner.edgeTarget(first + i) * stride, stride);
    }
  }

  int width() {
    return width;
  }

  /** Equation 1: the member's share of each kind of interaction in its community; 0/0 is 0. */
  void putShares(int member, FeatureRow row) {
    int community = communities.of(member);
    for (int column = 0; column < width; column++) {
      row.put(
          inside[member * stride + column]
              / Math.max(totals[community * stride + column], Float.MIN_NORMAL));
    }
  }

  /** The mean log count on the member's edges to the ego's other friends. */
  void putMeanAround(int member, FeatureRow row) {
    row.putScaled(
        logsAround, member * stride, width, 1f / Math.max(1, network.inner().degree(member)));
  }

  /** The log of the mean count on the community's edges, which the shares divide away. */
  void putVolume(int community, FeatureRow row) {
    // Counts are sparse, so their means are small: the factor keeps the logarithm from being
    // linear.
    row.putScaled(
        totals, community * stride, width, 8f / Math.max(1, communities.edgesInside(community)));
    row.logLast(width);
  }

  /** What part of the community's interactions is of each kind. */
  void putMix(int community, FeatureRow row) {
    float sum = 0;
    for (int column = 0; column < width; column++) {
      sum += totals[community * stride + column];
    }
    row.putScaled(totals, community * stride, width, sum > 0 ? 1 / sum : 0);
  }
}
