package dev.kith.storage;

import dev.kith.storage.format.VerifiedBuffer;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * The chat groups that each person is in. Nothing lists a group's members, so a huge group costs no
 * more than a small one. Thread-safe.
 */
public final class Groups {
  /** The interaction column that holds each pair's number of common groups. */
  public static final String COLUMN = "common_groups";

  private final VerifiedBuffer offsets;
  private final VerifiedBuffer groups;
  private final List<String> names;

  /** Wraps columns that this process has just written. The groups of each node must ascend. */
  public Groups(MemorySegment offsets, MemorySegment groups, List<String> names) {
    this(VerifiedBuffer.ofTrusted(offsets), VerifiedBuffer.ofTrusted(groups), names);
  }

  Groups(VerifiedBuffer offsets, VerifiedBuffer groups, List<String> names) {
    this.offsets = offsets;
    this.groups = groups;
    this.names = names;
  }

  /** By number; empty for a group without one. */
  public List<String> names() {
    return names;
  }

  /** Visits the groups that hold both people, in time that goes by the one who is in fewer. */
  public int forEachCommon(int person, int other, IntConsumer visitor) {
    long from = offsets.getLongAtIndex(person);
    long to = offsets.getLongAtIndex(person + 1L);
    long low = offsets.getLongAtIndex(other);
    long end = offsets.getLongAtIndex(other + 1L);
    if (to - from > end - low) {
      return forEachCommon(other, person, visitor);
    }
    int count = 0;
    for (long at = from; at < to; at++) {
      int group = groups.getIntAtIndex(at);
      for (long high = end; low < high; ) {
        long middle = (low + high) >>> 1;
        if (groups.getIntAtIndex(middle) < group) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      if (low < end && groups.getIntAtIndex(low) == group) {
        visitor.accept(group);
        count++;
      }
    }
    return count;
  }
}
