package dev.kith.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a page holds about one ego network.
 *
 * @param communities largest first
 * @param friends community by community, tightest first
 * @param links the ties among the friends, as pairs of places in {@code friends}
 */
record EgoPicture(List<Community> communities, List<Friend> friends, List<Integer> links) {
  /**
   * A local community.
   *
   * @param size its members, drawn or not
   * @param type null if none of the ties into it has one
   * @param probabilities in the order of the page's types
   */
  record Community(int size, @Nullable String type, List<Double> probabilities) {}

  /**
   * A friend, and their tie to the ego.
   *
   * @param type null if the tie was left without one
   * @param marked whether the picture points this friend out
   */
  record Friend(
      String name,
      int community,
      Double tightness,
      @Nullable String type,
      Double confidence,
      boolean given,
      boolean marked) {}
}
