package dev.kith.storage.ingest;

import static dev.kith.storage.format.Layouts.FLOAT;
import static dev.kith.storage.format.Layouts.LONG;
import static dev.kith.storage.format.Layouts.SHORT;

import dev.kith.storage.Directions;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Each bucket's arcs in order, with repeats added up and weak pairs dropped. A record is a target
 * and its counts.
 */
final class MergedArcs {
  /** A short loop that is called often is compiled much sooner than a long one. */
  private static final int RUN_BYTES = 1 << 10;

  final Spill arcs;
  final int[] degrees;
  final boolean directed;

  /** A byte for each of {@link #arcs}, if the graph is directed. */
  final Spill directions;

  /** The bytes that each column needs, by its provisional number. */
  final int[] widths;

  // Each pair is counted from its lesser end.
  long repeats;
  long nonEdgeRows;
  long weakEdges;

  private final Buckets buckets;
  private final Workers workers;
  private final double minCount;

  /** The columns that {@code minCount} looks at, in their final order. */
  private final int[] strength;

  MergedArcs(Buckets buckets, ColumnNames columns, Inputs inputs, Path scratch, Workers workers) {
    this.buckets = buckets;
    this.workers = workers;
    this.minCount = inputs.filters().minCount();
    this.directed = inputs.directed();
    this.strength = columns.getMinCountColumns();
    this.arcs = new Spill(scratch, "merged", buckets.size(), workers);
    this.directions = new Spill(scratch, "directions", buckets.size(), workers);
    this.degrees = new int[buckets.start(buckets.size())];
    this.widths = new int[columns.sorted().size()];
    Arrays.fill(widths, 1);
    try (Phase phase = workers.phase("Merging repeats", degrees.length, "people")) {
      workers.forEach(
          buckets.size(),
          () -> {
            Merger merger = new Merger();
            return bucket -> {
              buckets.arcs.drain(bucket, records -> merger.merge(bucket, records));
              phase.advance((long) buckets.start(bucket + 1) - buckets.start(bucket));
            };
          });
    }
  }

  private synchronized void add(Merger merger) {
    repeats += merger.repeats;
    nonEdgeRows += merger.nonEdgeRows;
    weakEdges += merger.weakEdges;
    Arrays.setAll(widths, column -> Math.max(widths[column], merger.widths[column]));
  }

  /** One worker's scratch space. */
  private final class Merger {
    private final ByteBuffer out = Spill.buffer(1 << 18);
    private final ByteBuffer ways = Spill.buffer(1 << 16);
    private final int[] widths = new int[MergedArcs.this.widths.length];
    private final double[] sums = new double[widths.length];
    private final IntArrayList touched = new IntArrayList();
    private final LongArrayList fractions = new LongArrayList();

    /**
     * For each arc its target, and below that the position of its counts, or 0. Positions are even,
     * so the last bit says whether the arc runs backward.
     */
    private final SortKeys keys = new SortKeys(workers);

    private long repeats;
    private long nonEdgeRows;
    private long weakEdges;

    void merge(int bucket, MemorySegment records) {
      repeats = 0;
      nonEdgeRows = 0;
      weakEdges = 0;
      int first = buckets.start(bucket);
      try (Arena arena = Arena.ofConfined()) {
        int[] ends = groupBySource(records, first, buckets.start(bucket + 1) - first, arena);
        for (int i = 0, from = 0; i < ends.length - 1; from = ends[i++]) {
          keys.sort(from, ends[i]);
          degrees[first + i] = mergeList(bucket, first + i, records, from, ends[i]);
        }
      }
      arcs.append(bucket, out);
      directions.append(bucket, ways);
      add(this);
    }

    /** A counting sort. Returns where each person's keys end. */
    private int[] groupBySource(MemorySegment records, int first, int people, Arena arena) {
      long size = records.byteSize();
      if (size >>> Integer.SIZE != 0) {
        throw new ResourceException(
            "One person has more rows than can be sorted (4 GiB of them). Sum repeated rows first, or drop that person with --exclude.");
      }
      int[] ends = new int[people + 1];
      for (long at = 0; at < size; ) {
        workers.poll();
        at = countRun(records, at, first, ends);
      }
      for (int i = 0; i < people; i++) {
        ends[i + 1] += ends[i];
      }
      keys.reset(ends[people], people, arena);
      for (long at = 0; at < size; ) {
        workers.poll();
        at = placeRun(records, at, first, ends);
      }
      return ends;
    }

    private static long countRun(MemorySegment records, long from, int first, int[] ends) {
      long at = from;
      for (long end = Math.min(from + RUN_BYTES, records.byteSize()); at < end; ) {
        long arc = records.get(LONG, at);
        ends[Records.person((int) arc) - first + 1]++;
        at += Long.BYTES + Records.countsBytes((int) (arc >>> 32), records, at + Long.BYTES);
      }
      return at;
    }

    private long placeRun(MemorySegment records, long from, int first, int[] ends) {
      long at = from;
      for (long end = Math.min(from + RUN_BYTES, records.byteSize()); at < end; ) {
        long arc = records.get(LONG, at);
        int source = (int) arc;
        int target = (int) (arc >>> 32);
        at += Long.BYTES;
        keys.set(
            ends[Records.person(source) - first]++,
            (long) Records.person(target) << 32 | (target < 0 ? at : 0) | source >>> 31);
        at += Records.countsBytes(target, records, at);
      }
      return at;
    }

    private int mergeList(int bucket, int source, MemorySegment records, int from, int to) {
      int degree = 0;
      for (int start = from, end = from; start < to; start = end) {
        int target = (int) (keys.get(start) >>> 32);
        int edgeRows = 0;
        int way = 0;
        for (; end < to && (int) (keys.get(end) >>> 32) == target; end++) {
          Cancellation.pollPeriodically(workers, end);
          long counts = keys.get(end) & 0xfffffffeL;
          if (counts == 0 || addCounts(records, counts)) {
            edgeRows++;
            way |= (keys.get(end) & 1) == 0 ? Directions.OUT : Directions.IN;
          }
        }
        addFractions();
        boolean kept = edgeRows > 0 && (minCount == 0 || strength(edgeRows) >= minCount);
        if (kept) {
          write(bucket, target);
          writeDirection(bucket, way);
          degree++;
        }
        if ((!kept || edgeRows > 1) && source < target) {
          repeats += Math.max(edgeRows - (directed ? Integer.bitCount(way) : 1), 0);
          nonEdgeRows += edgeRows == 0 ? end - start : 0;
          weakEdges += edgeRows > 0 && !kept ? 1 : 0;
        }
        while (!touched.isEmpty()) {
          sums[touched.popInt()] = 0;
        }
      }
      return degree;
    }

    /** Adds one row's counts, and returns whether the row makes an edge. */
    private boolean addCounts(MemorySegment records, long position) {
      int head = records.get(SHORT, position);
      long at = position + Character.BYTES;
      for (int left = head & ~Records.NOT_AN_EDGE; left > 0; left--, at += Records.COUNT_BYTES) {
        int column = records.get(SHORT, at);
        float value = records.get(FLOAT, at + Character.BYTES);
        if (value < 0x1p24f && value == (float) (int) value) {
          addToSum(column, value);
        } else {
          fractions.add((long) column << 32 | Float.floatToRawIntBits(value));
        }
      }
      return (head & Records.NOT_AN_EDGE) == 0;
    }

    /**
     * Small whole numbers add up exactly in any order. The rest are sorted, so that row order
     * cannot change a bit.
     */
    private void addFractions() {
      if (!fractions.isEmpty()) {
        Arrays.sort(fractions.elements(), 0, fractions.size());
        for (int i = 0; i < fractions.size(); i++) {
          addToSum(
              (int) (fractions.getLong(i) >>> 32),
              Float.intBitsToFloat((int) fractions.getLong(i)));
        }
        fractions.clear();
      }
    }

    private void addToSum(int column, double value) {
      if (sums[column] == 0) {
        touched.add(column);
      }
      sums[column] += value;
    }

    private double strength(int edgeRows) {
      double total = strength.length == 0 ? edgeRows : 0;
      for (int column : strength) {
        total += sums[column];
      }
      // Counts are floats, and 0.7 as a float is a little less than the 0.7 that was asked for.
      return total * (1 + 1e-7);
    }

    private void writeDirection(int bucket, int way) {
      if (directed) {
        if (!ways.hasRemaining()) {
          directions.append(bucket, ways);
        }
        ways.put((byte) way);
      }
    }

    private void write(int bucket, int target) {
      if (out.remaining() < Integer.BYTES + Records.MAX_COUNTS_BYTES) {
        arcs.append(bucket, out);
      }
      if (touched.isEmpty()) {
        out.putInt(target);
        return;
      }
      out.putInt(target | Records.HAS_COUNTS).putChar((char) touched.size());
      for (int i = 0; i < touched.size(); i++) {
        int column = touched.getInt(i);
        float value = (float) Math.min(sums[column], Float.MAX_VALUE);
        out.putChar((char) column).putFloat(value);
        int width =
            value > Character.MAX_VALUE || value != (float) (int) value
                ? Float.BYTES
                : value > 0xff ? Character.BYTES : 1;
        widths[column] = Math.max(widths[column], width);
      }
    }
  }
}
