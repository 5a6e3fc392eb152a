package dev.kith.storage.ingest;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Filters;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Role;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.read.Layout;
import dev.kith.storage.read.Limits;
import dev.kith.storage.read.Row;
import dev.kith.storage.read.Table;
import dev.kith.storage.task.Workers;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of edges and interactions, spilled under provisional numbers. */
final class PairRows {
  /** One row in this many is also kept as a sample of where the arcs are. */
  static final int SAMPLING = 32;

  private static final int PARTITIONS = 1024;
  private static final int BATCHES_TO_A_PARTITION = 32;
  private static final int BUFFER_BYTES = 1 << 18;

  final Spill rows;
  final Spill sample;
  final ColumnNames columns;
  final LongAdder kept = new LongAdder();
  final LongAdder selfLoops = new LongAdder();
  final LongAdder outsidePeriod = new LongAdder();
  final LongAdder unknownPeople = new LongAdder();

  private final IdTable ids;
  private final Filters filters;
  private final AtomicLong batches = new AtomicLong();
  private volatile @Nullable String firstUnknown;
  private int peopleWithEdges;
  private boolean anyTime;
  private boolean anyLong;

  PairRows(Path scratch, IdTable ids, Filters filters, Workers workers) {
    this.rows = new Spill(scratch, "rows", PARTITIONS, workers);
    this.sample = new Spill(scratch, "sample", 1, workers);
    this.columns = new ColumnNames("--columns", filters.columns(), Limits.COUNT_COLUMNS);
    this.ids = ids;
    this.filters = filters;
  }

  /**
   * Reads edges. They are long only on request, since a column called kind may well be the label.
   */
  TableSummary readEdges(Table table, boolean mayBeLong) {
    TableSummary summary =
        table.read(layout -> plan(layout, table, mayBeLong), () -> new Batch(true));
    peopleWithEdges = ids.size();
    return summary;
  }

  /** Reads interactions, after the edges. */
  TableSummary readInteractions(Table table) {
    return table.read(
        layout -> {
          CountPlan plan = plan(layout, table, true);
          if (filters.columns() == null
              && IntStream.range(0, layout.size())
                  .mapToObj(layout::role)
                  .noneMatch(Set.of(Role.COUNT, Role.KIND, Role.TIME)::contains)) {
            throw layout.refuse(
                "there is no count, kind or time among "
                    + layout.describe()
                    + ". If a column names the kind of each row, say so with --kind-column.");
          }
          return plan;
        },
        () -> new Batch(false));
  }

  /** Notes that events have been read, through {@link Batch}es of their own. */
  void endEvents(boolean madeEdges) {
    anyTime = true;
    peopleWithEdges = madeEdges ? ids.size() : peopleWithEdges;
  }

  private CountPlan plan(Layout layout, Table table, boolean mayBeLong) {
    CountPlan plan = new CountPlan(layout, table, mayBeLong, columns, filters);
    anyTime |= plan.hasTime();
    anyLong |= plan.isLong();
    return plan;
  }

  /** Refuses options that found nothing to apply to. */
  void requireOptionsUsed(ReadOptions options) {
    columns.requireAllFound();
    if (!anyTime && (filters.hasPeriod() || options.columns().containsKey(Role.TIME))) {
      throw new BadInputException(
          "No table of edges or interactions has a column of times for --from, --until or --time-column. Name one with --time-column.");
    }
    if (!anyLong && options.columns().containsKey(Role.KIND)) {
      throw new BadInputException(
          "No table of edges or interactions has the column that --kind-column names.");
    }
  }

  /** The people numbered below this were in a row of edges. */
  int peopleWithEdges() {
    return peopleWithEdges;
  }

  /** An id in the interactions that is in no edge, if there is one. */
  @Nullable String anUnknownId() {
    return firstUnknown;
  }

  /** Learns of each row that is kept, by its place in its batch, once its people have numbers. */
  interface Kept {
    void accept(int row, int source, int target);
  }

  /** One worker's rows, held until there are enough to number. */
  final class Batch implements Table.Sink<CountPlan> {
    private final boolean edges;
    private final Kept observer;
    private final IdBatch ends = new IdBatch(IdBatch.CAPACITY);
    private final ByteBuffer counts = Spill.buffer(BUFFER_BYTES);
    private final ByteBuffer records =
        Spill.buffer(BUFFER_BYTES + IdBatch.CAPACITY * Integer.BYTES);
    private final Spill.Writer sampled = sample.writer(1);

    /** Where each row's counts end. */
    private final int[] countsEnds = new int[IdBatch.CAPACITY / 2];

    private long loners;

    Batch(boolean edges) {
      this(edges, (_, _, _) -> {});
    }

    Batch(boolean edges, Kept observer) {
      this.edges = edges;
      this.observer = observer;
    }

    /** The place of the next row. */
    int size() {
      return ends.size / 2;
    }

    /** Adds a row that counts 1 in a column, or nothing if the column is -1. */
    void addOne(Layout layout, Row row, int column) {
      int kind = edges ? 0 : Records.NOT_AN_EDGE;
      if (column >= 0) {
        counts.putChar((char) (1 | kind)).putChar((char) column).putFloat(1);
      } else if (!edges) {
        counts.putChar((char) kind);
      }
      add(row, layout.source(), layout.target());
    }

    @Override
    public void accept(CountPlan plan, Row row) {
      if (plan.layout.isAdjacency()) {
        acceptList(row);
      } else if (plan.isInPeriod(row)) {
        plan.requireNoStrays(row);
        if (plan.hasCounts() || !edges) {
          putCounts(plan, row);
        }
        add(row, plan.layout.source(), plan.layout.target());
      } else {
        outsidePeriod.increment();
      }
    }

    private void acceptList(Row row) {
      if (row.size() == 1) {
        // A person without friends goes in as a loop that is not counted.
        loners++;
        add(row, 0, 0);
      }
      for (int friend = 1; friend < row.size(); friend++) {
        add(row, 0, friend);
      }
    }

    private void putCounts(CountPlan plan, Row row) {
      int start = counts.position();
      int count = 0;
      try {
        count = plan.putCounts(row, counts.putChar((char) 0));
        counts.putChar(start, (char) (edges ? count : count | Records.NOT_AN_EDGE));
      } catch (BadRow e) {
        counts.position(start);
        throw e;
      }
      if (count == 0 && edges) {
        counts.position(start);
      }
    }

    private void add(Row row, int source, int target) {
      countsEnds[ends.size / 2] = counts.position();
      ends.add(row, source);
      ends.add(row, target);
      if (ends.size == IdBatch.CAPACITY
          || counts.remaining() < Records.MAX_COUNTS_BYTES + Records.COUNT_BYTES) {
        flush();
      }
    }

    private void flush() {
      ids.number(ends, edges);
      int written = 0;
      int sampledRow = ThreadLocalRandom.current().nextInt(SAMPLING);
      for (int row = 0, start = 0; row < ends.size / 2; start = countsEnds[row++]) {
        int source = ends.numbers[2 * row];
        int target = ends.numbers[2 * row + 1];
        if (!edges && (isUnknown(source) || isUnknown(target))) {
          unknownPeople.increment();
          if (firstUnknown == null) {
            firstUnknown = ends.id(isUnknown(source) ? 2 * row : 2 * row + 1);
          }
        } else if (source == target) {
          selfLoops.increment();
        } else {
          observer.accept(row, source, target);
          int bytes = countsEnds[row] - start;
          records.putInt(source).putInt(bytes == 0 ? target : target | Records.HAS_COUNTS);
          if (bytes > 0) {
            records.put(counts.array(), counts.arrayOffset() + start, bytes);
          }
          if (written++ % SAMPLING == sampledRow) {
            sampled.room(0, Long.BYTES).putInt(source).putInt(target);
          }
        }
      }
      kept.add(written);
      rows.append((int) (batches.getAndIncrement() / BATCHES_TO_A_PARTITION % PARTITIONS), records);
      ends.size = 0;
      counts.clear();
    }

    private boolean isUnknown(int number) {
      return number < 0 || number >= peopleWithEdges;
    }

    @Override
    public void finish() {
      flush();
      sampled.flush();
      selfLoops.add(-loners);
    }
  }

  /** How many partitions of {@link #rows} are in use. */
  int usedPartitions() {
    return (int) Math.min(PARTITIONS, batches.get() / BATCHES_TO_A_PARTITION + 1);
  }
}
