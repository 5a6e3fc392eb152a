package dev.kith.features;

import dev.kith.divide.LocalGraph;
import dev.kith.divide.Scratch;
import dev.kith.ego.LocalCommunities;
import dev.kith.models.kernel.Kernels;

/**
 * A few numbers for each member of an ego network, and their sums over the three neighbourhoods of
 * an arc: its triangles, its local community, and the whole ego network. Nearly every feature is
 * such a sum.
 */
final class MemberTable {
  private final Ego ego;
  private final int width;
  private final int stride;
  private final float[] triangles;
  private final float[] whole;
  private float[] values = new float[0];
  private float[] byCommunity = new float[0];

  MemberTable(Ego ego, int width) {
    this.ego = ego;
    this.width = width;
    stride = Kernels.pad(Math.max(1, width));
    triangles = new float[stride];
    whole = new float[stride];
  }

  int width() {
    return width;
  }

  /** Makes a row of zeros for each member of the current ego, and returns the matrix to fill. */
  float[] reset() {
    values = Scratch.zeros(values, offset(ego.network().size()));
    return values;
  }

  float[] values() {
    return values;
  }

  /** Where a member's row starts in {@link #values}, or a community's in {@link #byCommunity}. */
  int offset(int row) {
    return Math.multiplyExact(row, stride);
  }

  /** Sums the filled rows by community and over the ego network. */
  void sum() {
    LocalCommunities communities = ego.communities();
    int[] members = communities.members();
    byCommunity = Scratch.fit(byCommunity, offset(communities.count()));
    for (int c = 0; c < communities.count(); c++) {
      Kernels.sumRows(
          values,
          stride,
          members,
          communities.start(c),
          communities.start(c + 1),
          byCommunity,
          offset(c));
    }
    Kernels.sumRows(values, stride, members, 0, ego.network().size(), whole, 0);
  }

  float[] byCommunity() {
    return byCommunity;
  }

  float[] whole() {
    return whole;
  }

  /** The sum over the member's common friends with the ego, valid until the next call. */
  float[] overTriangles(int member) {
    LocalGraph inner = ego.network().inner();
    Kernels.sumRows(
        values,
        stride,
        inner.targets(),
        inner.offsets()[member],
        inner.offsets()[member + 1],
        triangles,
        0);
    return triangles;
  }

  void putOwn(int member, FeatureRow row) {
    row.put(values, offset(member), width);
  }

  void putTriangleMean(int member, FeatureRow row) {
    row.putScaled(
        overTriangles(member), 0, width, 1f / Math.max(1, ego.network().inner().degree(member)));
  }

  void putCommunityMean(int member, FeatureRow row) {
    int community = ego.communities().of(member);
    row.putScaled(byCommunity, offset(community), width, 1f / ego.communities().size(community));
  }

  void putEgoMean(FeatureRow row) {
    row.putScaled(whole, 0, width, 1f / ego.network().size());
  }
}
