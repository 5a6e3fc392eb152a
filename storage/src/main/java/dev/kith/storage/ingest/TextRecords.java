package dev.kith.storage.ingest;

import static dev.kith.storage.format.Layouts.BYTE;
import static dev.kith.storage.format.Layouts.INT;

import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.foreign.MemorySegment;

/**
 * Spilled texts, each with an int, sorted by their bytes where they lie. Sorting takes 16 bytes of
 * heap a text, whatever its length.
 */
final class TextRecords {
  private static final int HEAD = 2 * Integer.BYTES;

  /** A sort key is this many bytes of text, then how many were left, up to one more. */
  private static final int KEY_BYTES = 7;

  private final MemorySegment records;
  private final Workers workers;

  TextRecords(MemorySegment records, Workers workers) {
    this.workers = workers;
    this.records = records;
  }

  static void write(Spill.Writer out, int partition, byte[] text, int value) {
    out.room(partition, HEAD + text.length).putInt(value).putInt(text.length).put(text);
  }

  int value(long record) {
    return records.get(INT, record);
  }

  byte[] text(long record) {
    byte[] text = new byte[length(record)];
    MemorySegment.copy(records, BYTE, record + HEAD, text, 0, text.length);
    return text;
  }

  private int length(long record) {
    return records.get(INT, record + Integer.BYTES);
  }

  /** The position of each record, in the order in which they were written. */
  long[] positions() {
    int count = 0;
    for (long at = 0; at < records.byteSize(); at += HEAD + length(at)) {
      Cancellation.pollPeriodically(workers, count++);
    }
    long[] positions = new long[count];
    for (int i = 1; i < count; i++) {
      Cancellation.pollPeriodically(workers, i);
      positions[i] = positions[i - 1] + HEAD + length(positions[i - 1]);
    }
    return positions;
  }

  /**
   * The position of each record, in the order of the texts: a radix sort, a key's worth of bytes at
   * a time.
   */
  long[] sorted() {
    long[] positions = positions();
    long[] keys = new long[positions.length];
    IntArrayList ranges = IntArrayList.of(0, positions.length, 0);
    while (!ranges.isEmpty()) {
      workers.poll();
      int depth = ranges.popInt();
      int to = ranges.popInt();
      int from = ranges.popInt();
      for (int i = from; i < to; i++) {
        Cancellation.pollPeriodically(workers, i);
        keys[i] = key(positions[i], depth);
      }
      PairSort.sort(keys, positions, from, to, workers);
      for (int start = from, end = from; start < to; start = end) {
        while (end < to && keys[end] == keys[start]) {
          end++;
        }
        if (end - start > 1 && (keys[start] & 0xff) > KEY_BYTES) {
          ranges.push(start);
          ranges.push(end);
          ranges.push(depth + KEY_BYTES);
        }
      }
    }
    return positions;
  }

  private long key(long record, int depth) {
    int left = length(record) - depth;
    long key = 0;
    for (int i = 0; i < KEY_BYTES; i++) {
      key = key << 8 | (i < left ? records.get(BYTE, record + HEAD + depth + i) & 0xff : 0);
    }
    return (key << 8 | Math.min(left, KEY_BYTES + 1)) ^ Long.MIN_VALUE;
  }
}
