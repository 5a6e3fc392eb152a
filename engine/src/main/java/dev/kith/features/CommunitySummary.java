package dev.kith.features;

import dev.kith.divide.Scratch;
import dev.kith.ego.LocalCommunities;
import java.util.List;

/** What an arc's local community is like, and where the arc's friend stands in it. */
public final class CommunitySummary implements FeatureGroup {
  private static final int STANDING = 2;
  private static final int SHAPE = 4;

  private final Ego ego;
  private final MemberTable ties;
  private final int sharedWidth;
  private final FeatureRow cursor = new FeatureRow();
  private float[] shared = new float[0];

  /** {@code ties} must be prepared before this group is. */
  public CommunitySummary(Ego ego, Ties ties) {
    this.ego = ego;
    this.ties = ties.table();
    sharedWidth = SHAPE + 2 * ego.interactions().width() + this.ties.width();
  }

  @Override
  public int width() {
    return STANDING + sharedWidth;
  }

  @Override
  public List<Clue> clues() {
    return List.of(
        new Clue(Clue.TIGHTNESS, STANDING),
        new Clue(Clue.COMMUNITY_SHAPE, SHAPE),
        new Clue("interactions within the communities", 2 * ego.interactions().width()),
        new Clue("ties into the communities", ties.width()));
  }

  @Override
  public void prepare() {
    ego.interactions().sum();
    LocalCommunities communities = ego.communities();
    shared = Scratch.fit(shared, Math.multiplyExact(communities.count(), sharedWidth));
    cursor.moveTo(shared, 0);
    for (int community = 0; community < communities.count(); community++) {
      putShape(community);
      ego.interactions().putVolume(community, cursor);
      ego.interactions().putMix(community, cursor);
      ties.putCommunityMean(communities.members()[communities.start(community)], cursor);
    }
  }

  private void putShape(int community) {
    LocalCommunities communities = ego.communities();
    int size = communities.size(community);
    float tightness = 0;
    for (int i = communities.start(community); i < communities.start(community + 1); i++) {
      tightness += communities.tightness(communities.members()[i]);
    }
    cursor.putLog(size);
    cursor.put((float) size / ego.network().size());
    cursor.put(2f * communities.edgesInside(community) / Math.max(1, size * (size - 1f)));
    cursor.put(tightness / size);
  }

  @Override
  public void write(int member, FeatureRow row) {
    LocalCommunities communities = ego.communities();
    row.put(communities.tightness(member));
    row.put(
        (float) communities.friendsInside(member)
            / Math.max(1, ego.network().inner().degree(member)));
    row.put(shared, communities.of(member) * sharedWidth, sharedWidth);
  }
}
