package dev.kith.baselines;

import dev.kith.features.Columns;

/**
 * Economix's view of ties as documents: one word for each kind of interaction, with its count
 * bucketed.
 */
final class Words {
  /** None, 1, 2, 3 to 4, 5 to 8, 9 to 32, and more. */
  private static final float[] BOUNDS = {0, 1, 2, 4, 8, 32};

  static final int BUCKETS = BOUNDS.length + 1;

  private final Columns columns;
  private final long[] arc = new long[1];
  private final float[] counts;
  private final int[] words;

  /** For one worker. */
  Words(Columns columns) {
    this.columns = columns;
    counts = new float[columns.encoding().interactions().size()];
    words = new int[counts.length];
  }

  int vocabulary() {
    return BUCKETS * words.length;
  }

  /** The array is reused. */
  int[] of(long tie) {
    arc[0] = tie;
    columns.gatherCounts(arc, 0, 1, counts, counts.length);
    for (int kind = 0; kind < words.length; kind++) {
      words[kind] = BUCKETS * kind;
      for (float bound : BOUNDS) {
        words[kind] += counts[kind] > bound ? 1 : 0;
      }
    }
    return words;
  }
}
