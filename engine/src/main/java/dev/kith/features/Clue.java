package dev.kith.features;

/**
 * Adjacent features that a person would think of as one piece of evidence. Spans of the same name
 * are one clue, in whichever group or stage they lie.
 *
 * @param name a phrase that can stand in a list of reasons
 */
public record Clue(String name, int width) {
  /** The scores for each type of a classifier of communities. */
  public static final String COMMUNITY_SCORES = "the scores of the communities";

  static final String COMMON_FRIENDS = "common friends";
  static final String SEQUENCE = "the sequence of their events";
  static final String DEGREES = "numbers of friends";
  static final String COMMUNITY_SHAPE = "size and density of the communities";
  static final String TIGHTNESS = "tightness in the communities";

  static Clue ofAttribute(AttributeFeatures attribute, int width) {
    return new Clue("their " + attribute.name(), width);
  }
}
