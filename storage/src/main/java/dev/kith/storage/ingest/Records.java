package dev.kith.storage.ingest;

import static dev.kith.storage.format.Layouts.SHORT;

import dev.kith.storage.read.Limits;
import java.lang.foreign.MemorySegment;

/**
 * The form of spilled rows and arcs. Each has its people as ints, the target last. If the target's
 * sign bit is set, counts follow: how many, as two bytes, and then a column (two bytes) and a float
 * for each that is not zero.
 */
final class Records {
  static final int HAS_COUNTS = Integer.MIN_VALUE;

  /** Set in the source of an arc that runs against its row, from target to source. */
  static final int BACKWARD = Integer.MIN_VALUE;

  /** Set in the number of counts if the row only adds to an edge, and does not make one. */
  static final int NOT_AN_EDGE = 1 << 15;

  static final int COUNT_BYTES = Character.BYTES + Float.BYTES;
  static final int MAX_COUNTS_BYTES = Character.BYTES + Limits.COUNT_COLUMNS * COUNT_BYTES;

  private Records() {}

  /** The length of the counts at a position, which follow the given target. */
  static int countsBytes(int target, MemorySegment records, long at) {
    return target >= 0
        ? 0
        : Character.BYTES + (records.get(SHORT, at) & ~NOT_AN_EDGE) * COUNT_BYTES;
  }

  /** The person that a source or target stands for. */
  static int person(int target) {
    return target & ~HAS_COUNTS;
  }
}
