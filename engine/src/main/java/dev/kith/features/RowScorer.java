package dev.kith.features;

/** Gives rows of features a score for each type. */
public interface RowScorer {
  /** The rows, and their scores from {@code offset} on, lie end to end. */
  void score(float[] rows, int count, float[] scores, int offset);
}
