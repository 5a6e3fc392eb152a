package dev.kith.storage.ingest;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/** A map, too large for the cache, that can fetch the entries of many keys at once. */
@SuppressWarnings("serial")
final class BatchedMap extends Long2IntOpenHashMap {
  @SuppressWarnings("unused") // Keeps the compiler from dropping the loads that prefetch.
  private long prefetched;

  BatchedMap() {
    super(16, 0.5f);
    defaultReturnValue(-1);
  }

  /**
   * Reads the first slot of the keys at {@code order[from..to)}. No branch waits for these loads,
   * so their misses overlap, which those of probing cannot.
   */
  void prefetch(long[] keys, int[] order, int from, int to) {
    long sum = 0;
    for (int k = from; k < to && size > 0; k++) {
      int slot = (int) HashCommon.mix(keys[order[k]]) & mask;
      sum += key[slot] + value[slot];
    }
    prefetched += sum;
  }
}
