package dev.kith.divide;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector half of {@link Scans}. */
final class VectorScans {
  private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;

  private VectorScans() {}

  static long matchWord(short[] rows, int first, int second, int difference) {
    long word = 0;
    for (int i = 0; i < Long.SIZE; i += SHORTS.length()) {
      ShortVector expected =
          ShortVector.fromArray(SHORTS, rows, second + i).add((short) difference);
      word |= ShortVector.fromArray(SHORTS, rows, first + i).eq(expected).toLong() << i;
    }
    return word;
  }

  /** Skips the vectors that start before {@code to} and hold nothing above a limit. */
  static int skipUpTo(double[] values, int from, int to, double limit) {
    DoubleVector limits = DoubleVector.broadcast(DOUBLES, limit);
    int i = from;
    while (i < to && !limits.lt(DoubleVector.fromArray(DOUBLES, values, i)).anyTrue()) {
      i += DOUBLES.length();
    }
    return i;
  }
}
