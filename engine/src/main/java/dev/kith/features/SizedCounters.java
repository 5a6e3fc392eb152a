package dev.kith.features;

import org.agrona.collections.Int2IntCounterMap;

/**
 * A worker's scratch maps of counts, one for each power of two. Clearing a map costs its capacity,
 * so a single map that had once held a hub would slow every ego after it.
 */
final class SizedCounters {
  private static final int SPARSE_BELOW_BITS = 12;

  private final Int2IntCounterMap[] maps = new Int2IntCounterMap[Integer.SIZE];

  /** An empty map for about this many keys. */
  Int2IntCounterMap empty(int keys) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(keys);
    if (maps[bits] == null) {
      maps[bits] = new Int2IntCounterMap((bits < SPARSE_BELOW_BITS ? 4 : 2) << bits, 0.6f, 0);
    }
    maps[bits].clear();
    return maps[bits];
  }
}
