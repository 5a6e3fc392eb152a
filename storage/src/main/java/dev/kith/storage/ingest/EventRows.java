package dev.kith.storage.ingest;

import dev.kith.storage.Events;
import dev.kith.storage.api.Filters;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.read.Row;
import dev.kith.storage.read.Table;
import dev.kith.storage.task.Workers;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * The rows of events, spilled under provisional numbers. Each also goes to {@link PairRows} as a
 * count of one, so that the graph and its filters treat it like a row of any other log.
 */
final class EventRows {
  /** The source and the target as ints, the time as a long, and the amount as a double. */
  static final int BYTES = 2 * Integer.BYTES + Long.BYTES + Double.BYTES;

  private static final int PARTITIONS = 256;
  private static final int BATCHES_TO_A_PARTITION = 32;

  final Spill rows;
  final LongAdder kept = new LongAdder();

  private final PairRows pairs;
  private final Filters filters;
  private final ReadOptions options;
  private final AtomicLong batches = new AtomicLong();
  private final List<EventPlan> plans = new ArrayList<>();

  EventRows(Path scratch, PairRows pairs, Filters filters, ReadOptions options, Workers workers) {
    this.rows = new Spill(scratch, "events", PARTITIONS, workers);
    this.pairs = pairs;
    this.filters = filters;
    this.options = options;
  }

  /** Reads events, which either make edges or belong to those that were read before. */
  TableSummary read(Table table, boolean makeEdges) {
    int column = pairs.columns.number(Events.COLUMN);
    TableSummary summary =
        table.read(
            layout -> {
              plans.add(new EventPlan(layout, table, options));
              return plans.getLast();
            },
            () -> new Held(makeEdges, column));
    pairs.endEvents(makeEdges);
    return summary;
  }

  /** Whether any time was read in the zone, for want of an offset. */
  boolean hasLocalTimes() {
    return plans.stream().anyMatch(plan -> plan.times.hasReadLocalTime());
  }

  /** How many partitions of {@link #rows} are in use. */
  int usedPartitions() {
    return (int) Math.min(PARTITIONS, batches.get() / BATCHES_TO_A_PARTITION + 1);
  }

  /** One worker's events, held until their people have numbers. */
  private final class Held implements Table.Sink<EventPlan> {
    private static final int ROWS = IdBatch.CAPACITY / 2;

    private final PairRows.Batch ends;
    private final int column;
    private final long[] times = new long[ROWS];
    private final double[] amounts = new double[ROWS];
    private final ByteBuffer records = Spill.buffer(ROWS * BYTES);

    Held(boolean makeEdges, int column) {
      this.ends = pairs.new Batch(makeEdges, this::keep);
      this.column = column;
    }

    @Override
    public void accept(EventPlan plan, Row row) {
      long time = plan.time(row);
      if (filters.admits(time)) {
        amounts[ends.size()] = plan.amount(row);
        times[ends.size()] = time;
        ends.addOne(plan.layout, row, column);
      } else {
        pairs.outsidePeriod.increment();
      }
    }

    private void keep(int row, int source, int target) {
      records.putInt(source).putInt(target).putLong(times[row]).putDouble(amounts[row]);
      if (!records.hasRemaining()) {
        flush();
      }
    }

    private void flush() {
      kept.add(records.position() / BYTES);
      rows.append((int) (batches.getAndIncrement() / BATCHES_TO_A_PARTITION % PARTITIONS), records);
    }

    @Override
    public void finish() {
      ends.finish();
      flush();
    }
  }
}
