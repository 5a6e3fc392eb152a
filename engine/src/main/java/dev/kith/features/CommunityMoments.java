package dev.kith.features;

import dev.kith.ego.LocalCommunities;
import java.util.Arrays;

/** The mean and then the standard deviation, over all members, of each of CommCNN's columns. */
public final class CommunityMoments implements CommunityRows {
  private final LocalCommunities communities;
  private final CommunityMatrices members;
  private final float[] row;
  private final FeatureRow cursor = new FeatureRow();

  public CommunityMoments(Ego ego) {
    communities = ego.communities();
    members = new CommunityMatrices(ego, 1);
    row = new float[members.cells()];
  }

  @Override
  public int cells() {
    return 2 * row.length;
  }

  @Override
  public void write(int community, float[] into, int offset) {
    Arrays.fill(into, offset, offset + cells(), 0);
    int squares = offset + row.length;
    for (int i = communities.start(community); i < communities.start(community + 1); i++) {
      members.putMember(communities.members()[i], cursor.moveTo(row, 0));
      for (int column = 0; column < row.length; column++) {
        into[offset + column] += row[column];
        into[squares + column] += row[column] * row[column];
      }
    }
    int size = communities.size(community);
    for (int column = 0; column < row.length; column++) {
      float mean = into[offset + column] / size;
      into[offset + column] = mean;
      into[squares + column] =
          (float) Math.sqrt(Math.max(0, into[squares + column] / size - mean * mean));
    }
  }
}
