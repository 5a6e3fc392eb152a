package dev.kith.embed;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;
import java.util.function.LongToDoubleFunction;

/**
 * Draws from weighted stretches of items in constant time, by Walker's alias method, at 8 bytes an
 * item off the heap. Threads may build different stretches at once.
 */
final class AliasTable {
  static final int BYTES = 8;

  /** What is drawn from a stretch without any weight. */
  static final int NOTHING = -1;

  /** For each item, the chance of keeping it, and what to take otherwise. */
  private final MemorySegment cells;

  AliasTable(long items, Arena arena) {
    cells = arena.allocate(items * BYTES, BYTES);
  }

  void build(long first, int count, LongToDoubleFunction weights) {
    double total = 0;
    for (long item = first; item < first + count; item++) {
      total += weights.applyAsDouble(item);
    }
    double scale = total > 0 ? count / total : 0;
    int heaviest = NOTHING;
    for (int i = 0; i < count; i++) {
      float share = (float) (weights.applyAsDouble(first + i) * scale);
      heaviest = share > (heaviest == NOTHING ? 0 : keep(first + heaviest)) ? i : heaviest;
      cells.set(JAVA_FLOAT, (first + i) * BYTES, share);
    }
    // Rounding may leave an item unpaired, and it must then yield to one that has weight.
    for (int i = 0; i < count; i++) {
      setAlias(first + i, heaviest);
    }
    pair(first, count);
  }

  /** Tops up each light item from a heavy one, in one sweep. Heavy items become light in turn. */
  private void pair(long first, int count) {
    int light = next(first, count, 0, false);
    int heavy = next(first, count, 0, true);
    double left = heavy < count ? keep(first + heavy) : 0;
    while (heavy < count) {
      if (left >= 1 && light < count) {
        setAlias(first + light, heavy);
        left -= 1 - keep(first + light);
        light = next(first, count, light + 1, false);
      } else {
        int donor = next(first, count, heavy + 1, true);
        if (left >= 1 || donor == count) {
          return;
        }
        // What it keeps is stored negated, or the sweep would take it for a light item.
        cells.set(JAVA_FLOAT, (first + heavy) * BYTES, -(float) Math.max(left, Float.MIN_NORMAL));
        setAlias(first + heavy, donor);
        left += keep(first + donor) - 1;
        heavy = donor;
      }
    }
  }

  private int next(long first, int count, int from, boolean heavy) {
    int i = from;
    while (i < count && (keep(first + i) < 0 || (keep(first + i) >= 1) != heavy)) {
      i++;
    }
    return i;
  }

  private float keep(long item) {
    return cells.get(JAVA_FLOAT, item * BYTES);
  }

  private void setAlias(long item, int alias) {
    cells.set(JAVA_INT, item * BYTES + Float.BYTES, alias);
  }

  /** A place in a stretch of at least one item, or {@link #NOTHING}. */
  int draw(long first, int count, SplittableRandom random) {
    int i = random.nextInt(count);
    return random.nextFloat() < Math.abs(keep(first + i))
        ? i
        : cells.get(JAVA_INT, (first + i) * BYTES + Float.BYTES);
  }
}
