package dev.kith.api;

import java.util.List;

/**
 * The friends of some seed people by type.
 *
 * @param seeds how many of the seeds are in the graph
 * @param reached how many people other than seeds have such a tie to one
 * @param members the best of those, the best first
 */
public record Audience(int seeds, int reached, List<Member> members) {
  /**
   * One of the audience.
   *
   * @param score the strength, times the person's own score if there are scores
   * @param strength the sum over their ties to {@code seeds}, each of which is worth up to 2
   * @param seeds those who led to this person, the strongest tie first
   */
  public record Member(String id, double score, double strength, List<String> seeds) {}
}
