package dev.kith.ego;

import dev.kith.divide.LocalGraph;
import dev.kith.divide.Partitioner;
import dev.kith.divide.Scratch;
import dev.kith.job.ArcColumn;

/** The division of one ego network, and how tightly each member sits in its community. */
public final class LocalCommunities {
  private final EgoNetwork network;
  private int count;
  private int[] community = new int[0];
  private int[] starts = new int[0];
  private int[] members = new int[0];
  private int[] friendsInside = new int[0];
  private int[] edgesInside = new int[0];
  private float[] tightness = new float[0];

  /** Follows the ego that {@code network} holds at each call. */
  LocalCommunities(EgoNetwork network) {
    this.network = network;
  }

  /** Divides the ego network afresh. */
  void divide(Partitioner partitioner) {
    community = Scratch.fit(community, network.size());
    count = partitioner.divide(network.inner(), community);
  }

  /** Takes the division from the column of the division pass. */
  void load(ArcColumn division) {
    community = Scratch.fit(community, network.size());
    division.copyInts(network.firstArc(), network.size(), community);
    count = 0;
    for (int member = 0; member < network.size(); member++) {
      count = Math.max(count, community[member] + 1);
    }
  }

  /** Works out everything beyond {@link #count} and {@link #of}. */
  void measure() {
    groupMembers();
    countEdgesInside();
    tightness = Scratch.fit(tightness, network.size());
    for (int member = 0; member < network.size(); member++) {
      long others = size(community[member]) - 1L;
      long inside = friendsInside[member];
      long overall = Math.max(1, network.inner().degree(member));
      tightness[member] =
          others == 0 ? 1 : (float) ((double) (inside * inside) / (overall * others));
    }
  }

  private void groupMembers() {
    starts = Scratch.zeros(starts, count + 1);
    members = Scratch.fit(members, network.size());
    for (int member = 0; member < network.size(); member++) {
      starts[community[member]]++;
    }
    for (int c = 0; c < count; c++) {
      starts[c + 1] += starts[c];
    }
    for (int member = network.size() - 1; member >= 0; member--) {
      members[--starts[community[member]]] = member;
    }
  }

  private void countEdgesInside() {
    LocalGraph inner = network.inner();
    int[] offsets = inner.offsets();
    int[] targets = inner.targets();
    friendsInside = Scratch.fit(friendsInside, network.size());
    edgesInside = Scratch.zeros(edgesInside, count);
    for (int member = 0; member < network.size(); member++) {
      int own = community[member];
      int inside = 0;
      for (int i = offsets[member]; i < offsets[member + 1]; i++) {
        // Adds 1 where they are equal, without a branch that could not be predicted.
        inside += ((community[targets[i]] ^ own) - 1) >>> 31;
      }
      friendsInside[member] = inside;
      edgesInside[own] += inside;
    }
    for (int c = 0; c < count; c++) {
      edgesInside[c] /= 2;
    }
  }

  public int count() {
    return count;
  }

  /** The member's community. Communities are numbered in order of their first member. */
  public int of(int member) {
    return community[member];
  }

  public int size(int community) {
    return starts[community + 1] - starts[community];
  }

  /** All members, community by community, in store order within each. */
  public int[] members() {
    return members;
  }

  /** Where a community starts in {@link #members}; the next one's start is its end. */
  public int start(int community) {
    return starts[community];
  }

  public int edgesInside(int community) {
    return edgesInside[community];
  }

  public int friendsInside(int member) {
    return friendsInside[member];
  }

  /** Equation 3 of the paper. */
  public float tightness(int member) {
    return tightness[member];
  }

  /**
   * Fills {@code tightest} with as many of the community's tightest members as fit, ties in store
   * order, and returns their number.
   */
  public int tightest(int community, int[] tightest) {
    int kept = 0;
    for (int i = starts[community]; i < starts[community + 1]; i++) {
      int member = members[i];
      int place = kept;
      for (; place > 0 && tightness[tightest[place - 1]] < tightness[member]; place--) {
        if (place < tightest.length) {
          tightest[place] = tightest[place - 1];
        }
      }
      if (place < tightest.length) {
        tightest[place] = member;
        kept = Math.min(kept + 1, tightest.length);
      }
    }
    return kept;
  }
}
