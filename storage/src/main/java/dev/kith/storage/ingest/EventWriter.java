package dev.kith.storage.ingest;

import static dev.kith.storage.format.Layouts.INT;
import static dev.kith.storage.format.Layouts.LONG;

import dev.kith.storage.Graph;
import dev.kith.storage.api.EventSummary;
import dev.kith.storage.format.ColumnWriter;
import dev.kith.storage.format.EventFormat;
import dev.kith.storage.format.Manifest;
import dev.kith.storage.format.StoreFolder;
import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Writes the store's events, once its graph is written: spills them to the bucket of their lesser
 * person, sorts each bucket, and joins the buckets. Events of pairs that are no edge drop out.
 */
final class EventWriter {
  private final EventRows rows;
  private final Buckets buckets;
  private final Workers workers;
  private final Spill unsorted;
  private final Spill sorted;
  private final Spill ends;
  private long count;
  private long withoutAmount;
  private long earliest = Long.MAX_VALUE;
  private long latest = Long.MIN_VALUE;

  EventWriter(EventRows rows, Buckets buckets, Path scratch, Workers workers) {
    this.rows = rows;
    this.buckets = buckets;
    this.workers = workers;
    unsorted = new Spill(scratch, "events-unsorted", buckets.size(), workers);
    sorted = new Spill(scratch, "events-sorted", buckets.size(), workers);
    ends = new Spill(scratch, "events-ends", buckets.size(), workers);
  }

  EventSummary write(Numbering numbering, StoreFolder store, ZoneId zone) {
    try (Phase phase = workers.phase("Sorting events", 3 * rows.kept.sum(), "steps");
        Arena arena = Arena.ofShared()) {
      scatter(numbering, phase);
      Graph graph =
          new Graph(store.map(Manifest.OFFSETS, arena), store.map(Manifest.TARGETS, arena));
      workers.forEach(
          buckets.size(),
          () -> bucket -> unsorted.drain(bucket, records -> sort(bucket, records, graph, phase)));
      join(store, phase);
    }
    return new EventSummary(
        count, withoutAmount, earliest, latest, zone.getId(), rows.hasLocalTimes());
  }

  private void scatter(Numbering numbering, Phase phase) {
    char[] bucketOf = buckets.ofPeople();
    AtomicInteger next = new AtomicInteger();
    workers.forEach(
        Math.min(workers.threads(), rows.usedPartitions()),
        () ->
            _ -> {
              Spill.Writer out = unsorted.writer(workers.threads());
              for (int partition; (partition = next.getAndIncrement()) < rows.usedPartitions(); ) {
                workers.poll();
                rows.rows.drain(
                    partition,
                    records -> {
                      scatter(records, numbering, bucketOf, out);
                      phase.advance(records.byteSize() / EventRows.BYTES);
                    });
              }
              out.flush();
            });
  }

  private static void scatter(
      MemorySegment records, Numbering numbering, char[] bucketOf, Spill.Writer out) {
    for (long at = 0; at < records.byteSize(); at += EventRows.BYTES) {
      int source = numbering.person(records.get(INT, at));
      int target = numbering.person(records.get(INT, at + Integer.BYTES));
      int lesser = Math.min(source, target);
      out.room(bucketOf[lesser], EventRows.BYTES)
          .putInt(lesser)
          .putInt(Math.max(source, target))
          .putLong(EventFormat.moment(records.get(LONG, at + Long.BYTES), source < target))
          .putLong(records.get(LONG, at + 2 * Long.BYTES));
    }
  }

  private void sort(int bucket, MemorySegment records, Graph graph, Phase phase) {
    long firstArc = graph.firstArc(buckets.start(bucket));
    long arcs = graph.firstArc(buckets.start(bucket + 1)) - firstArc;
    try (Arena arena = Arena.ofConfined()) {
      EventSorter events = new EventSorter(records, graph, firstArc, arcs, arena, workers);
      sorted.append(bucket, events.sorted);
      ends.append(bucket, events.ends);
      tally(events);
    }
    phase.advance(records.byteSize() / EventRows.BYTES);
  }

  private void tally(EventSorter events) {
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    long missing = 0;
    for (int event = 0; event < events.size(); event++) {
      Cancellation.pollPeriodically(workers, event);
      long time = EventFormat.time(events.moment(event));
      least = Math.min(least, time);
      most = Math.max(most, time);
      missing += Double.isNaN(events.amount(event)) ? 1 : 0;
    }
    synchronized (this) {
      earliest = Math.min(earliest, least);
      latest = Math.max(latest, most);
      withoutAmount += missing;
    }
  }

  private void join(StoreFolder store, Phase phase) {
    try (ColumnWriter offsets = store.column(EventFormat.OFFSETS);
        ColumnWriter events = store.column(EventFormat.EVENTS)) {
      offsets.room(Long.BYTES).putLong(0);
      for (int bucket = 0; bucket < buckets.size(); bucket++) {
        workers.poll();
        ends.drain(
            bucket,
            ofArcs -> {
              for (long at = 0; at < ofArcs.byteSize(); at += Integer.BYTES) {
                offsets.room(Long.BYTES).putLong(count + ofArcs.get(INT, at));
              }
            });
        sorted.drain(
            bucket,
            records -> {
              events.put(records);
              count += records.byteSize() / EventFormat.BYTES;
              phase.advance(records.byteSize() / EventFormat.BYTES);
            });
      }
      offsets.finish();
      events.finish();
    }
  }
}
