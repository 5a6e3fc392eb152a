package dev.kith.storage.ingest;

import static dev.kith.storage.format.Layouts.LONG;

import dev.kith.storage.task.Workers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One worker's keys to sort, none of them negative. A bucket is small unless it is a single
 * person's, whose rows may be any share of a log. Those keys go to native memory, so that the heap
 * does not grow with them.
 */
final class SortKeys {
  static final int MOST_ON_HEAP = 1 << 21;

  private static final int FEWEST_TO_SPREAD = 8;
  private static final int MOST_TO_SPREAD = 1 << 13;

  /** The other keys that a key may share its bin with, on average. */
  private static final int MOST_COLLISIONS = 16;

  private final Workers workers;
  private final long[] spread = new long[MOST_TO_SPREAD];
  private final int[] starts = new int[4 * MOST_TO_SPREAD + 1];
  private long[] heap = new long[0];
  private @Nullable MemorySegment offHeap;
  private long comparisonCount;

  SortKeys(Workers workers) {
    this.workers = workers;
  }

  /**
   * Makes room for a bucket's keys, in the arena if they are one person's and too many for the
   * heap.
   */
  void reset(int keys, int people, Arena arena) {
    offHeap = people == 1 && keys > MOST_ON_HEAP ? arena.allocate(LONG, keys) : null;
    if (offHeap == null && heap.length < keys) {
      heap = new long[keys + keys / 4];
    }
  }

  long get(int index) {
    return offHeap == null ? heap[index] : offHeap.getAtIndex(LONG, index);
  }

  void set(int index, long key) {
    if (offHeap == null) {
      heap[index] = key;
    } else {
      offHeap.setAtIndex(LONG, index, key);
    }
  }

  void sort(int from, int to) {
    if (offHeap == null) {
      if (to - from >= FEWEST_TO_SPREAD && to - from <= MOST_TO_SPREAD && spread(from, to)) {
        insertBack(from, to);
      } else {
        Arrays.sort(heap, from, to);
      }
    } else {
      it.unimi.dsi.fastutil.Arrays.quickSort(from, to, this::compareKeys, this::swap);
    }
  }

  private int compareKeys(int one, int other) {
    Cancellation.pollPeriodically(workers, comparisonCount++);
    return Long.compare(get(one), get(other));
  }

  /**
   * Puts the keys nearly in order in {@link #spread}, by guessing each one's place from its value.
   * That spares most of the comparisons, whose outcome the processor cannot foresee.
   *
   * @return false if the keys cluster, so that guesses are of no use
   */
  private boolean spread(int from, int to) {
    long[] keys = heap;
    long least = Long.MAX_VALUE;
    long most = 0;
    for (int i = from; i < to; i++) {
      least = Math.min(least, keys[i]);
      most = Math.max(most, keys[i]);
    }
    int bins = 4 * Integer.highestOneBit(to - from);
    int shift =
        Math.max(0, Long.numberOfLeadingZeros(bins - 1) - Long.numberOfLeadingZeros(most - least));
    Arrays.fill(starts, 0, bins + 1, 0);
    int collisions = 0;
    for (int i = from; i < to; i++) {
      collisions += starts[(int) ((keys[i] - least) >>> shift) + 1]++;
    }
    if (collisions > MOST_COLLISIONS * (to - from)) {
      return false;
    }
    for (int bin = 0, sum = 0; bin < bins; bin++) {
      sum += starts[bin];
      starts[bin] = sum;
    }
    for (int i = from; i < to; i++) {
      spread[starts[(int) ((keys[i] - least) >>> shift)]++] = keys[i];
    }
    return true;
  }

  /** An insertion sort from {@link #spread} to where the keys came from. */
  private void insertBack(int from, int to) {
    long[] keys = heap;
    for (int i = from; i < to; i++) {
      long key = spread[i - from];
      int at = i;
      for (; at > from && keys[at - 1] > key; at--) {
        keys[at] = keys[at - 1];
      }
      keys[at] = key;
    }
  }

  private void swap(int one, int other) {
    long key = get(one);
    set(one, get(other));
    set(other, key);
  }
}
