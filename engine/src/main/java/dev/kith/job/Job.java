package dev.kith.job;

import dev.kith.storage.Graph;
import dev.kith.storage.Store;
import dev.kith.storage.file.AtomicFile;
import dev.kith.storage.table.Column;
import dev.kith.storage.table.Rows;
import dev.kith.storage.table.TableWriter;
import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import dev.kith.work.WorkFile;
import it.unimi.dsi.fastutil.HashCommon;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The pass runner, for one store. Work on egos goes range by range over the threads, and ends up in
 * a column ({@link #fill}), in a table ({@link #stream}) or with the caller ({@link #forEach}).
 */
public final class Job {
  private static final String UNIT = "arcs";
  private static final int ROWS_PER_WRITE = 1 << 13;
  private static final long STORE_CHECK_INTERVAL_NANOS = Duration.ofSeconds(1).toNanos();

  private final Store store;
  private final Workers workers;
  private final Work work;
  private final long seed;
  private volatile @Nullable Ranges everyone;
  private volatile long lastStoreCheckNanos = System.nanoTime();

  /** What {@link #fill} does instead, in a job that is only part of a whole one. */
  private final @Nullable ColumnSource partial;

  public Job(Store store, Workers workers, Work work, long seed) {
    this(store, workers, work, seed, null);
  }

  private Job(Store store, Workers workers, Work work, long seed, @Nullable ColumnSource partial) {
    this.store = store;
    this.workers = workers;
    this.work = work;
    this.seed = seed;
    this.partial = partial;
  }

  /**
   * This job, for a question about a few people. Its {@link #fill} takes a column that is finished,
   * or else makes a temporary one that is right for those people's arcs alone.
   */
  public Job within(Supplier<int[]> people, Path tempDir) {
    return withColumnSource(new LocalColumn(people, tempDir));
  }

  /** Returns this job with {@code source} in place of {@link #fill}. */
  Job withColumnSource(ColumnSource source) {
    return new Job(store, workers, work, seed, source);
  }

  public Store store() {
    return store;
  }

  public Graph graph() {
    return store.graph();
  }

  public Workers workers() {
    return workers;
  }

  public Work work() {
    return work;
  }

  /** Cut when first needed, since that reads every degree. Threads that race cut alike. */
  public Ranges everyone() {
    Ranges cut = everyone;
    if (cut == null) {
      cut = Ranges.everyone(graph());
      everyone = cut;
    }
    return cut;
  }

  public long seed() {
    return seed;
  }

  /** The seed of one random stream. Streams are keyed by purpose, so none disturbs another. */
  public long seed(String purpose) {
    return HashCommon.murmurHash3(HashCommon.murmurHash3(seed) + purpose.hashCode());
  }

  /** Gives each thread's worker the positions of egos in {@code ranges}, in no fixed order. */
  public void forEach(String title, Ranges ranges, Supplier<IntConsumer> worker) {
    forEachRange(
        title,
        ranges,
        ranges.costliestFirst(),
        () -> {
          IntConsumer consumer = worker.get();
          return range -> forEachEgo(ranges, range, consumer);
        });
  }

  /**
   * Runs whatever part of a pass is not done yet, and returns its column for the caller to close.
   */
  public ArcColumn fill(Pass pass) {
    return partial != null
        ? partial.getColumn(this, pass)
        : new PassExecutor(this, pass).fillColumn();
  }

  /**
   * The column of a pass that has been run to its end, for the caller to close. It verifies only
   * the blocks that are read, and throws if one is corrupt.
   */
  public Optional<ArcColumn> finished(String name, Key key, int bytesPerArc, int tallies) {
    try (ColumnReader reader = new ColumnReader(this, work.resolveEntry(name, key))) {
      return reader.toColumn(bytesPerArc, tallies);
    }
  }

  /**
   * Maps a cached value that grows with the graph. A job {@link #within} a few nodes verifies it
   * block by block; any other verifies it first, and finds it missing if it is corrupt.
   */
  public Optional<WorkFile> openCached(String kind, Key key, Arena arena) {
    if (partial != null) {
      partial.retainEntry(work.resolveEntry(kind, key));
    }
    return partial != null && partial.isLocal()
        ? work.open(kind, key, Work.VALUE_FILE, arena)
        : work.openIfIntact(kind, key, arena, workers::poll);
  }

  /** Lets another pass's workers do this one on their way, unless it has been begun. */
  public Optional<Byproduct> asByproduct(Pass pass) {
    return partial == null
            && Segment.list(work.resolveEntry(pass.name(), pass.key()), graph().arcs()).isEmpty()
        ? Optional.of(new Byproduct(this, pass))
        : Optional.empty();
  }

  /** Throws if an ingest has replaced the store. Call it before any result leaves the job. */
  public void requireCurrentStore() {
    lastStoreCheckNanos = System.nanoTime();
    work.getDirectory().requireCurrentStore();
  }

  /** Writes a page, unless an ingest has replaced the store. */
  public void writePage(Path out, byte[] html) {
    requireCurrentStore();
    AtomicFile.write(out, html, work.sharing());
  }

  /** Writes a result, which appears under its name only if {@code content} returns. */
  public <T> T write(Path out, List<Column> columns, Function<TableWriter, T> content) {
    try (TableWriter table = TableWriter.create(out, columns, store.ids(), work.sharing())) {
      T result = content.apply(table);
      requireCurrentStore();
      table.commit();
      if (table.guardedCells() > 0) {
        workers.notice(
            "%d cells that a spreadsheet would run as formulas were written behind an apostrophe. Parquet keeps them exact."
                .formatted(table.guardedCells()));
      }
      return result;
    }
  }

  /** Writes a result of so many rows, whose cells the calling thread adds by the row's number. */
  public void write(Path out, List<Column> columns, int count, ObjIntConsumer<Rows> cells) {
    write(
        out,
        columns,
        table -> {
          append(table, count, cells);
          return count;
        });
  }

  /** The same for a table that is open. */
  public void append(TableWriter table, int count, ObjIntConsumer<Rows> cells) {
    requireCurrentStore();
    Rows rows = table.newRows();
    for (int row = 0; row < count; row++) {
      cells.accept(rows, row);
      rows.endRow();
      if ((row + 1) % ROWS_PER_WRITE == 0 || row + 1 == count) {
        workers.poll();
        pollStore();
        table.append(rows);
        rows.clear();
      }
    }
  }

  /** Appends each ego's rows to a table, in order. Workers get the ego, not its position. */
  public void stream(
      String title, Ranges ranges, TableWriter table, Supplier<ObjIntConsumer<Rows>> worker) {
    requireCurrentStore();
    RowOrder order = new RowOrder(table, workers.threads());
    forEachRange(
        title,
        ranges,
        ranges.inOrder(),
        () -> {
          ObjIntConsumer<Rows> writer = worker.get();
          return range ->
              order.write(
                  range,
                  rows -> forEachEgo(ranges, range, at -> writer.accept(rows, ranges.ego(at))));
        });
  }

  void forEachRange(String title, Ranges ranges, int[] order, Supplier<IntConsumer> worker) {
    try (Phase phase =
        workers.phase(title, Arrays.stream(order).mapToLong(ranges::arcs).sum(), UNIT)) {
      workers.forEach(
          order.length,
          () -> {
            IntConsumer consumer = worker.get();
            return task -> {
              pollStore();
              consumer.accept(order[task]);
              phase.advance(ranges.arcs(order[task]));
            };
          });
    }
  }

  /** Stops an overtaken job early: rows that go to a pipe or a callback cannot be taken back. */
  private void pollStore() {
    if (System.nanoTime() - lastStoreCheckNanos > STORE_CHECK_INTERVAL_NANOS) {
      requireCurrentStore();
    }
  }

  void forEachEgo(Ranges ranges, int range, IntConsumer consumer) {
    for (int position = ranges.start(range); position < ranges.end(range); position++) {
      workers.poll();
      if (graph().degree(ranges.ego(position)) > 0) {
        consumer.accept(position);
      }
    }
  }
}
