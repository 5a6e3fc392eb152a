package dev.kith.storage.ingest;

import static dev.kith.storage.format.Layouts.INT;
import static dev.kith.storage.format.Layouts.LONG;

import dev.kith.storage.Graph;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.format.EventFormat;
import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.Arrays;
import it.unimi.dsi.fastutil.Swapper;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * One bucket's events in the store's order: by edge, time, direction and amount, so that the order
 * of rows leaves no trace. A bucket may be one person with any share of a log, so all of this is
 * off the heap.
 */
final class EventSorter implements IntComparator, Swapper {
  /** For each of the bucket's arcs, where its events end, as an int. */
  final MemorySegment ends;

  /** The events whose pair is an edge, as the store holds them. */
  final MemorySegment sorted;

  private final Workers workers;
  private long comparisonCount;

  /** Takes records as {@link EventRows} has them, but with the lesser person first and moments. */
  EventSorter(
      MemorySegment records, Graph graph, long firstArc, long arcs, Arena arena, Workers workers) {
    this.workers = workers;
    long count = records.byteSize() / EventRows.BYTES;
    if (count > Integer.MAX_VALUE) {
      throw new ResourceException(
          "One person has more events than can be sorted (2 billion). Drop that person with --exclude.");
    }
    ends = arena.allocate(INT, arcs);
    MemorySegment arcOf = arena.allocate(INT, count);
    for (long event = 0; event < count; event++) {
      Cancellation.pollPeriodically(workers, event);
      long at = event * EventRows.BYTES;
      long arc = graph.findArc(records.get(INT, at), records.get(INT, at + Integer.BYTES));
      arcOf.setAtIndex(INT, event, arc < 0 ? -1 : (int) (arc - firstArc));
      if (arc >= 0) {
        advance(arc - firstArc);
      }
    }
    sorted = arena.allocate((long) countsToStarts(arcs) * EventFormat.BYTES);
    for (long event = 0; event < count; event++) {
      Cancellation.pollPeriodically(workers, event);
      int arc = arcOf.getAtIndex(INT, event);
      if (arc >= 0) {
        long at = event * EventRows.BYTES + Long.BYTES;
        set(advance(arc), records.get(LONG, at), records.get(LONG, at + Long.BYTES));
      }
    }
    int from = 0;
    for (long arc = 0; arc < arcs; from = ends.getAtIndex(INT, arc++)) {
      sort(from, ends.getAtIndex(INT, arc));
    }
  }

  private int advance(long arc) {
    int place = ends.getAtIndex(INT, arc);
    ends.setAtIndex(INT, arc, place + 1);
    return place;
  }

  /** Returns the total. */
  private int countsToStarts(long arcs) {
    int total = 0;
    for (long arc = 0; arc < arcs; arc++) {
      int count = ends.getAtIndex(INT, arc);
      ends.setAtIndex(INT, arc, total);
      total += count;
    }
    return total;
  }

  /** Most logs come in order of time, and need no more than a look. */
  private void sort(int from, int to) {
    for (int event = from + 1; event < to; event++) {
      if (compare(event - 1, event) > 0) {
        Arrays.quickSort(from, to, this, this);
        return;
      }
    }
  }

  int size() {
    return (int) (sorted.byteSize() / EventFormat.BYTES);
  }

  long moment(int event) {
    return sorted.getAtIndex(LONG, 2L * event);
  }

  double amount(int event) {
    return Double.longBitsToDouble(amountBits(event));
  }

  private long amountBits(int event) {
    return sorted.getAtIndex(LONG, 2L * event + 1);
  }

  private void set(int event, long moment, long amountBits) {
    sorted.setAtIndex(LONG, 2L * event, moment);
    sorted.setAtIndex(LONG, 2L * event + 1, amountBits);
  }

  @Override
  public int compare(int one, int other) {
    Cancellation.pollPeriodically(workers, comparisonCount++);
    int byMoment = Long.compare(moment(one), moment(other));
    return byMoment != 0 ? byMoment : Double.compare(amount(one), amount(other));
  }

  @Override
  public void swap(int one, int other) {
    long moment = moment(one);
    long amountBits = amountBits(one);
    set(one, moment(other), amountBits(other));
    set(other, moment, amountBits);
  }
}
