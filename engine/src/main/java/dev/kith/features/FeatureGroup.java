package dev.kith.features;

import java.util.List;

/**
 * One kind of evidence about the arcs of an ego. A worker owns it, and it follows that worker's
 * {@link Ego}.
 */
public interface FeatureGroup {
  /** How many features {@link #write} appends. */
  int width();

  /** What those features are about: spans in the order of the row, which add up to its width. */
  default List<Clue> clues() {
    return List.of(new Clue("other evidence", width()));
  }

  /** Does the work that all arcs of the current ego share. */
  void prepare();

  /** Appends the features of the arc from the ego to a member. */
  void write(int member, FeatureRow row);
}
