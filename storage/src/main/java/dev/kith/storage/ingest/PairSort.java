package dev.kith.storage.ingest;

import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts keys in place, and any values along with them. Quicksort partitioning splits a large array
 * into ranges that the workers radix-sort, so that no step is too long to cancel.
 */
final class PairSort {
  private static final int MAX_RADIX_SORT_LENGTH = 1 << 20;
  private static final int PIVOT_SAMPLE_SIZE = 63;

  private record Range(int from, int to) {}

  private PairSort() {}

  static void sort(long[] keys, long @Nullable [] values, int from, int to, Workers workers) {
    int ascending = from + 1;
    while (ascending < to && keys[ascending - 1] <= keys[ascending]) {
      ascending++;
    }
    if (ascending >= to) {
      return;
    }
    if (to - from <= MAX_RADIX_SORT_LENGTH) {
      radixSort(keys, values, from, to);
      return;
    }
    int maxLength = Math.min(MAX_RADIX_SORT_LENGTH, Math.ceilDiv(to - from, 2 * workers.threads()));
    List<Range> ranges = List.of(new Range(from, to));
    while (ranges.stream().anyMatch(range -> range.to() - range.from() > maxLength)) {
      ranges = splitRanges(keys, values, ranges, maxLength, workers);
    }
    List<Range> leaves = ranges;
    workers.forEach(
        leaves.size(),
        () -> i -> radixSort(keys, values, leaves.get(i).from(), leaves.get(i).to()));
  }

  private static List<Range> splitRanges(
      long[] keys, long @Nullable [] values, List<Range> ranges, int maxLength, Workers workers) {
    int[] splits = new int[ranges.size()];
    workers.forEach(
        ranges.size(),
        () ->
            i -> {
              Range range = ranges.get(i);
              splits[i] =
                  range.to() - range.from() > maxLength
                      ? partition(keys, values, range, workers)
                      : range.to();
            });
    List<Range> result = new ArrayList<>();
    for (int i = 0; i < splits.length; i++) {
      result.add(new Range(ranges.get(i).from(), splits[i]));
      if (splits[i] < ranges.get(i).to()) {
        result.add(new Range(splits[i], ranges.get(i).to()));
      }
    }
    return result;
  }

  /** Hoare partition around a sampled median. Returns the start of the upper part. */
  private static int partition(
      long[] keys, long @Nullable [] values, Range range, Workers workers) {
    long[] sample = new long[PIVOT_SAMPLE_SIZE];
    for (int i = 0; i < sample.length; i++) {
      sample[i] =
          keys[range.from() + (int) ((long) i * (range.to() - range.from()) / sample.length)];
    }
    LongArrays.quickSort(sample);
    long pivot = sample[sample.length / 2];
    for (int low = range.from(), high = range.to() - 1, swapCount = 0; ; low++, high--) {
      while (keys[low] < pivot) {
        low++;
      }
      while (keys[high] > pivot) {
        high--;
      }
      if (low >= high) {
        return high + 1;
      }
      LongArrays.swap(keys, low, high);
      if (values != null) {
        LongArrays.swap(values, low, high);
      }
      Cancellation.pollPeriodically(workers, swapCount++);
    }
  }

  private static void radixSort(long[] keys, long @Nullable [] values, int from, int to) {
    if (values == null) {
      LongArrays.radixSort(keys, from, to);
    } else {
      LongArrays.radixSort(keys, values, from, to);
    }
  }
}
