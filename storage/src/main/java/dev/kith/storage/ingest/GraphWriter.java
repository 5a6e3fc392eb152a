package dev.kith.storage.ingest;

import static dev.kith.storage.format.Layouts.BYTE;
import static dev.kith.storage.format.Layouts.FLOAT;
import static dev.kith.storage.format.Layouts.INT;
import static dev.kith.storage.format.Layouts.SHORT;

import dev.kith.storage.Directions;
import dev.kith.storage.Groups;
import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.format.ColumnWriter;
import dev.kith.storage.format.Manifest;
import dev.kith.storage.format.StoreFolder;
import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins the merged buckets into the store's offsets, targets, directions and counts, leaving out
 * the ties of hubs.
 */
final class GraphWriter {
  private static final int HIGHEST = 5;

  final List<Manifest.Count> counts = new ArrayList<>();
  long arcs;
  long directedTies;
  long hubArcs;
  int peopleWithoutTies;

  private final MergedArcs merged;
  private final Workers workers;
  private final BitSet hubs = new BitSet();

  /** Where each column lies in an arc's counts, by its provisional number. */
  private final int[] places;

  private final byte[] zeros;

  /** The highest degrees so far, descending, each above its person. */
  private final LongArrayList highest = new LongArrayList();

  private @Nullable Groups groups;
  private int groupsPlace;

  GraphWriter(MergedArcs merged, ColumnNames columns, int maxDegree, Workers workers) {
    this.workers = workers;
    this.merged = merged;
    List<String> names = columns.sorted();
    int[] numbers = columns.numbers();
    places = new int[numbers.length];
    int stride = 0;
    for (int i = 0; i < numbers.length; i++) {
      places[numbers[i]] = stride;
      stride += merged.widths[numbers[i]];
      counts.add(new Manifest.Count(names.get(i), merged.widths[numbers[i]]));
    }
    zeros = new byte[stride];
    for (int person = 0; person < merged.degrees.length; person++) {
      if (merged.degrees[person] > maxDegree) {
        hubs.set(person);
      }
    }
  }

  /** Fills a column, unless it is -1, with each pair's number of common groups, up to 255. */
  void countGroups(Groups memberships, int column) {
    groups = column < 0 ? null : memberships;
    groupsPlace = column < 0 ? 0 : places[column];
  }

  void write(Buckets buckets, StoreFolder store) {
    try (Phase phase = workers.phase("Writing the store", merged.degrees.length, "people");
        ColumnWriter offsets = store.column(Manifest.OFFSETS);
        ColumnWriter targets = store.column(Manifest.TARGETS);
        ColumnWriter values = store.column(Manifest.COUNTS);
        @Nullable ColumnWriter directions =
            merged.directed ? store.column(Manifest.DIRECTIONS) : null) {
      offsets.room(Long.BYTES).putLong(0);
      for (int bucket = 0; bucket < buckets.size(); bucket++) {
        workers.poll();
        int from = buckets.start(bucket);
        int to = buckets.start(bucket + 1);
        int current = bucket;
        merged.arcs.drain(
            bucket,
            records -> {
              if (directions != null) {
                merged.directions.drain(
                    current, ways -> writeDirections(from, to, records, ways, directions));
              }
              // With no counts to lay out and no hubs to drop, the records are the targets as they
              // are.
              boolean asTheyAre = zeros.length == 0 && hubs.isEmpty();
              if (asTheyAre) {
                targets.put(records);
              }
              long at = 0;
              for (int person = from; person < to; person++) {
                if (asTheyAre) {
                  note(person, merged.degrees[person]);
                } else {
                  at = writeList(person, records, at, targets, values);
                }
                offsets.room(Long.BYTES).putLong(arcs);
              }
            });
        phase.advance((long) to - from);
      }
      offsets.finish();
      targets.finish();
      values.finish();
      if (directions != null) {
        directions.finish();
      }
    }
  }

  private void writeDirections(
      int from, int to, MemorySegment records, MemorySegment ways, ColumnWriter directions) {
    long at = 0;
    long arc = 0;
    for (int person = from; person < to; person++) {
      for (int left = merged.degrees[person]; left > 0; left--) {
        int target = records.get(INT, at);
        at += Integer.BYTES + Records.countsBytes(target, records, at + Integer.BYTES);
        byte way = ways.get(BYTE, arc++);
        if (!hubs.get(person) && !hubs.get(Records.person(target))) {
          directions.room(1).put(way);
          directedTies += way & Directions.OUT;
        }
      }
    }
  }

  private long writeList(
      int person, MemorySegment records, long position, ColumnWriter targets, ColumnWriter values) {
    long at = position;
    int degree = 0;
    boolean isHub = hubs.get(person);
    for (int left = merged.degrees[person]; left > 0; left--) {
      Cancellation.pollPeriodically(workers, left);
      int target = records.get(INT, at);
      at += Integer.BYTES;
      int bytes = Records.countsBytes(target, records, at);
      if (!isHub && !hubs.get(Records.person(target))) {
        degree++;
        targets.room(Integer.BYTES).putInt(Records.person(target));
        if (zeros.length > 0) {
          ByteBuffer out = values.room(zeros.length);
          writeCounts(records, at, at + bytes, out);
          if (groups != null) {
            workers.poll();
            int common = groups.forEachCommon(person, Records.person(target), _ -> {});
            out.put(out.position() - zeros.length + groupsPlace, (byte) Math.min(common, 255));
          }
        }
      }
      at += bytes;
    }
    note(person, degree);
    return at;
  }

  private void writeCounts(MemorySegment records, long from, long to, ByteBuffer out) {
    int start = out.position();
    out.put(zeros);
    for (long at = from + Character.BYTES; at < to; at += Records.COUNT_BYTES) {
      int column = records.get(SHORT, at);
      float value = records.get(FLOAT, at + Character.BYTES);
      switch (merged.widths[column]) {
        case 1 -> out.put(start + places[column], (byte) (int) value);
        case 2 -> out.putChar(start + places[column], (char) (int) value);
        default -> out.putFloat(start + places[column], value);
      }
    }
  }

  private void note(int person, int degree) {
    arcs += degree;
    hubArcs += merged.degrees[person] - degree;
    if (degree == 0) {
      peopleWithoutTies++;
      return;
    }
    int rank = highest.size();
    while (rank > 0 && highest.getLong(rank - 1) >>> 32 < degree) {
      rank--;
    }
    if (rank < HIGHEST) {
      highest.add(rank, (long) degree << 32 | person);
      highest.size(Math.min(highest.size(), HIGHEST));
    }
  }

  int hubs() {
    return hubs.cardinality();
  }

  List<IngestSummary.Degree> highestDegrees(Numbering numbering) {
    return highest
        .longStream()
        .mapToObj(
            entry -> new IngestSummary.Degree(numbering.id((int) entry), (int) (entry >>> 32)))
        .toList();
  }
}
