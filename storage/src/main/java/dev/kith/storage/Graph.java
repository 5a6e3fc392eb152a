package dev.kith.storage;

import dev.kith.storage.format.VerifiedBuffer;
import java.lang.foreign.MemorySegment;

/**
 * An undirected graph in compressed sparse rows: 8 bytes a person and 4 an arc, off the heap. Each
 * edge is two arcs, one from each end, and a person's arcs are sorted by target. Thread-safe.
 */
public final class Graph {
  private final VerifiedBuffer offsets;
  private final VerifiedBuffer targets;
  private final int people;

  /** Wraps columns that this process has just written. */
  public Graph(MemorySegment offsets, MemorySegment targets) {
    this(VerifiedBuffer.ofTrusted(offsets), VerifiedBuffer.ofTrusted(targets));
  }

  Graph(VerifiedBuffer offsets, VerifiedBuffer targets) {
    this.offsets = offsets;
    this.targets = targets;
    this.people = (int) (offsets.getByteSize() / Long.BYTES - 1);
  }

  public int people() {
    return people;
  }

  public long arcs() {
    return targets.getByteSize() / Integer.BYTES;
  }

  /** The number of a person's first arc. For {@code people()} it is {@code arcs()}. */
  public long firstArc(int person) {
    return offsets.getLongAtIndex(person);
  }

  public int degree(int person) {
    return (int) (firstArc(person + 1) - firstArc(person));
  }

  /** The person whose arc this is, in time logarithmic in the number of people. */
  public int source(long arc) {
    int low = 0;
    for (int high = people; high - low > 1; ) {
      int middle = (low + high) >>> 1;
      if (firstArc(middle) <= arc) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  public int target(long arc) {
    return targets.getIntAtIndex(arc);
  }

  /** Copies the targets of {@code count} arcs to the start of an array. */
  public void copyTargets(long arc, int count, int[] into) {
    copyTargets(arc, count, into, 0);
  }

  public void copyTargets(long arc, int count, int[] into, int offset) {
    targets.copyInts(arc * Integer.BYTES, into, offset, count);
  }

  /** The arc from one person to another, or -1, in time logarithmic in the first one's degree. */
  public long findArc(int from, int to) {
    long low = firstArc(from);
    long left = firstArc(from + 1) - low;
    if (left == 0) {
      return -1;
    }
    // If the arc exists, it is among the `left` arcs from `low`. The choice compiles without a
    // branch.
    while (left > 1) {
      long half = left >>> 1;
      low = target(low + half) <= to ? low + half : low;
      left -= half;
    }
    return target(low) == to ? low : -1;
  }
}
