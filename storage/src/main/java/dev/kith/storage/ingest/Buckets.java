package dev.kith.storage.ingest;

import static dev.kith.storage.format.Layouts.BYTE;
import static dev.kith.storage.format.Layouts.INT;
import static dev.kith.storage.format.Layouts.LONG;

import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Every row as two arcs, spilled by source to ranges of people that each have few enough to sort.
 */
final class Buckets {
  /** So many keys stay in a core's cache. */
  private static final int ARCS = 1 << 17;

  /** More would make the buffers too small to write well. */
  private static final int MOST = 4096;

  final Spill arcs;

  /** Each bucket's first person, and then the number of people. */
  private final int[] starts;

  Buckets(PairRows rows, Numbering numbering, Path scratch, Workers workers) {
    starts = cut(rows, numbering, workers);
    arcs = new Spill(scratch, "arcs", size(), workers);
    long[] places = places(numbering, workers);
    AtomicInteger next = new AtomicInteger();
    try (Phase phase = workers.phase("Sorting rows", rows.kept.sum(), "rows")) {
      workers.forEach(
          Math.min(workers.threads(), rows.usedPartitions()),
          () ->
              _ -> {
                Spill.Writer out = arcs.writer(workers.threads());
                Scatter scatter = new Scatter(places, out);
                for (int partition;
                    (partition = next.getAndIncrement()) < rows.usedPartitions(); ) {
                  workers.poll();
                  rows.rows.drain(partition, records -> phase.advance(scatter.scatter(records)));
                }
                out.flush();
              });
    }
  }

  int size() {
    return starts.length - 1;
  }

  /** A bucket's first person. For {@code size()} it is the number of people. */
  int start(int bucket) {
    return starts[bucket];
  }

  /** Each person's bucket. */
  char[] ofPeople() {
    char[] bucketOf = new char[start(size())];
    for (int bucket = 0; bucket < size(); bucket++) {
      Arrays.fill(bucketOf, starts[bucket], starts[bucket + 1], (char) bucket);
    }
    return bucketOf;
  }

  /** By provisional number, the bucket above the person, so that one cache miss finds both. */
  private long[] places(Numbering numbering, Workers workers) {
    char[] bucketOf = ofPeople();
    long[] places = new long[numbering.size()];
    for (int i = 0; i < places.length; i++) {
      Cancellation.pollPeriodically(workers, i);
      places[i] = (long) bucketOf[numbering.person(i)] << 32 | numbering.person(i);
    }
    return places;
  }

  /** Cuts the people into ranges of about equal weight, going by the sample of rows. */
  private static int[] cut(PairRows rows, Numbering numbering, Workers workers) {
    int[] sampled = new int[numbering.size()];
    long[] total = {sampled.length};
    rows.sample.drain(
        0,
        ends -> {
          for (long at = 0; at < ends.byteSize(); at += Integer.BYTES) {
            Cancellation.pollPeriodically(workers, at / Integer.BYTES);
            sampled[numbering.person(ends.get(INT, at))]++;
          }
          total[0] += ends.byteSize() / Integer.BYTES * PairRows.SAMPLING;
        });
    // Past a few hundred buckets, writing to them all costs more than larger sorts do.
    long weight = Math.max(Math.max(ARCS, Math.min(total[0] / 256, 8L * ARCS)), total[0] / MOST);
    IntArrayList starts = IntArrayList.of(0);
    long filled = 0;
    for (int person = 0; person < sampled.length; person++) {
      long own = 1 + (long) sampled[person] * PairRows.SAMPLING;
      if (filled > 0 && filled + own > weight) {
        starts.add(person);
        filled = 0;
      }
      filled += own;
    }
    starts.add(sampled.length);
    return starts.toIntArray();
  }

  /**
   * One worker's way from rows to arcs. It takes the rows in runs, and looks all of a run's people
   * up in a loop of their own, where the cache misses overlap.
   */
  private static final class Scatter {
    private static final int RUN = 256;

    private final long[] places;
    private final Spill.Writer out;
    private final int[] people = new int[2 * RUN];
    private final int[] buckets = new int[2 * RUN];
    private final int[] countsBytes = new int[RUN];

    Scatter(long[] places, Spill.Writer out) {
      this.places = places;
      this.out = out;
    }

    /** Returns the number of rows. */
    long scatter(MemorySegment records) {
      long total = 0;
      for (long at = 0; at < records.byteSize(); ) {
        int rows = decode(records, at);
        lookUp(2 * rows);
        at = write(records, at, rows);
        total += rows;
      }
      return total;
    }

    private int decode(MemorySegment records, long from) {
      long at = from;
      int row = 0;
      // Bounded by bytes alone: with a bound on rows too, Java 25 deoptimises this loop endlessly.
      for (long end = Math.min(records.byteSize(), from + RUN * Long.BYTES); at < end; row++) {
        long ends = records.get(LONG, at);
        int target = (int) (ends >>> 32);
        people[2 * row] = (int) ends;
        people[2 * row + 1] = Records.person(target);
        countsBytes[row] = Records.countsBytes(target, records, at + Long.BYTES);
        at += Long.BYTES + countsBytes[row];
      }
      return row;
    }

    private void lookUp(int count) {
      for (int i = 0; i < count; i++) {
        long place = places[people[i]];
        people[i] = (int) place;
        buckets[i] = (int) (place >>> 32);
      }
    }

    private long write(MemorySegment records, long from, int rows) {
      long at = from;
      for (int end = 0; end < 2 * rows; end++) {
        int bytes = countsBytes[end / 2];
        int target = people[end ^ 1] | (bytes == 0 ? 0 : Records.HAS_COUNTS);
        long source = Integer.toUnsignedLong(people[end] | end % 2 * Records.BACKWARD);
        ByteBuffer buffer =
            out.room(buckets[end], Long.BYTES + bytes).putLong((long) target << 32 | source);
        if (bytes > 0) {
          MemorySegment.copy(
              records,
              BYTE,
              at + Long.BYTES,
              buffer.array(),
              buffer.arrayOffset() + buffer.position(),
              bytes);
          buffer.position(buffer.position() + bytes);
        }
        at += end % 2 * (Long.BYTES + (long) bytes);
      }
      return at;
    }
  }
}
