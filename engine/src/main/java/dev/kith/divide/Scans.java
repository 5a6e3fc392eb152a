package dev.kith.divide;

import dev.kith.models.kernel.Simd;

/** Linear searches of arrays, on vectors where there are any. */
final class Scans {
  /** How far past the end of its range a scan may read. Arrays must be that much longer. */
  static final int OVERREAD = 64;

  /** The JVM only emulates comparisons of two doubles at a time. */
  private static final boolean WIDE = Simd.bits() > 128;

  private Scans() {}

  /**
   * Sets bit i of {@code bits} where {@code rows[first + i] == rows[second + i] + difference}, for
   * i below {@code length}, and clears the other bits of the words that these take.
   */
  static void match(short[] rows, int first, int second, int difference, int length, long[] bits) {
    for (int i = 0; i < length; i += Long.SIZE) {
      int count = Math.min(Long.SIZE, length - i);
      bits[i / Long.SIZE] =
          Simd.enabled()
              ? VectorScans.matchWord(rows, first + i, second + i, difference) & (-1L >>> -count)
              : matchWord(rows, first + i, second + i, difference, count);
    }
  }

  private static long matchWord(short[] rows, int first, int second, int difference, int count) {
    long word = 0;
    for (int i = 0; i < count; i++) {
      word |= (rows[first + i] == rows[second + i] + difference ? 1L : 0L) << i;
    }
    return word;
  }

  /** The greatest of {@code values[from..to)}, or 0 if none is positive. */
  static double max(double[] values, int from, int to) {
    // Jumps from record to record. A lane-wise maximum is no faster, and slow to warm up.
    double max = 0;
    for (int i = from; (i = firstAbove(values, i, to, max)) < to; i++) {
      max = values[i];
    }
    return max;
  }

  /** The first index of a range whose value exceeds a limit; at least {@code to} if none does. */
  static int firstAbove(double[] values, int from, int to, double limit) {
    int i = WIDE ? VectorScans.skipUpTo(values, from, to, limit) : from;
    while (i < to && values[i] <= limit) {
      i++;
    }
    return i;
  }
}
