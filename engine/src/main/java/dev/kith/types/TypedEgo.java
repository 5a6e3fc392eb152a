package dev.kith.types;

import static dev.kith.labels.Taxonomy.NONE;

import dev.kith.divide.Scratch;
import dev.kith.ego.Division;
import dev.kith.ego.EgoNetwork;
import dev.kith.ego.LocalCommunities;
import dev.kith.labels.Taxonomy;

/**
 * One divided ego network with the predictions for its ego's ties, and what those say about each
 * local community. A worker owns it.
 */
public final class TypedEgo {
  private final Division.Cursor cursor;
  private final TypedTies ties;
  private final int types;

  // Both have a row for each community and a column for each type.
  private int[] counts = new int[0];
  private float[] sums = new float[0];

  TypedEgo(Division.Cursor cursor, TypedTies ties) {
    this.cursor = cursor;
    this.ties = ties;
    types = ties.types();
  }

  public void moveTo(int ego) {
    cursor.moveTo(ego);
    ties.moveTo(ego);
    counts = Scratch.zeros(counts, communities().count() * types);
    sums = Scratch.zeros(sums, communities().count() * types);
    for (int member = 0; member < ties.size(); member++) {
      int row = communities().of(member) * types;
      if (ties.type(member) != NONE) {
        counts[row + ties.type(member)]++;
      }
      for (int type = 0; type < types; type++) {
        sums[row + type] += ties.probability(member, type);
      }
    }
  }

  public EgoNetwork network() {
    return cursor.network();
  }

  public LocalCommunities communities() {
    return cursor.communities();
  }

  public TypedTies ties() {
    return ties;
  }

  /**
   * The commonest type among the ego's ties into a community, as in the paper, and the likelier of
   * two that are equally common. It is {@link Taxonomy#NONE} if no tie has a type.
   */
  public int type(int community) {
    int row = community * types;
    int best = row;
    for (int at = row + 1; at < row + types; at++) {
      if (counts[at] > counts[best] || (counts[at] == counts[best] && sums[at] > sums[best])) {
        best = at;
      }
    }
    return counts[best] == 0 ? NONE : best - row;
  }

  /** The mean over the ego's ties into the community. */
  public float probability(int community, int type) {
    return sums[community * types + type] / communities().size(community);
  }

  /** The share of those ties that have the community's type. */
  public float purity(int community) {
    int type = type(community);
    return type == NONE
        ? 0
        : (float) counts[community * types + type] / communities().size(community);
  }
}
