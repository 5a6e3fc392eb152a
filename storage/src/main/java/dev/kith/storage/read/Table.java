package dev.kith.storage.read;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.KithException;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Times;
import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table in any number of files, read once. Files are opened one after another, and their blocks
 * are parsed by as many workers as there are. Bad rows are still reported in the order of the
 * files, so the thread count never changes a message.
 */
public final class Table {
  private final Shape shape;
  private final List<Source> sources;
  private final ReadOptions options;
  private final Workers workers;
  private OptOuts optOuts = OptOuts.NONE;
  private @Nullable Predicate<String> isNode;
  private final CandidateIds candidateIds = new CandidateIds();
  private Times.Order dayOrder = Times.Order.UNKNOWN;
  private final LongAdder excludedRows = new LongAdder();

  /** Takes one worker's rows. {@code P} is what the reader worked out about the row's file. */
  public interface Sink<P> {
    /** Takes a row, or throws {@link BadRow} before keeping any of it. */
    void accept(P plan, Row row);

    /** Called after the worker's last row. */
    default void finish() {}
  }

  public Table(Shape shape, List<Path> paths, ReadOptions options, Workers workers) {
    this.shape = shape;
    this.sources = Source.expand(paths);
    this.options = options;
    this.workers = workers;
  }

  /** Drops the rows that name these people. */
  public Table without(OptOuts people) {
    optOuts = people;
    return this;
  }

  /** Lets the people who are already known settle whether a first line is data. */
  public Table about(Predicate<String> people) {
    isNode = people;
    return this;
  }

  /** Rows dropped so far by {@link #without}. */
  public long excludedRows() {
    return excludedRows.sum();
  }

  /** For a list of people that has been read: its comments, titles and header, which may be ids. */
  public Set<String> getCandidateIds() {
    return candidateIds.getIds();
  }

  private Parts openParts() {
    Predicate<String> isPerson =
        id -> (isNode != null && isNode.test(id)) || optOuts.containsId(id);
    return new Parts(sources, new ReadContext(shape, options, isPerson, candidateIds, workers));
  }

  /** Reads on all workers, each with a sink of its own. {@code planner} sees each file in order. */
  public <P> TableSummary read(Function<Layout, P> planner, Supplier<? extends Sink<P>> sinks) {
    try (Reading<P> reading = new Reading<>(planner)) {
      workers.forEach(workers.threads(), () -> _ -> reading.drain(sinks.get()));
      return reading.finish();
    }
  }

  /** Reads on the calling thread, in the order of the files. */
  public <P> TableSummary readInOrder(Function<Layout, P> planner, Sink<P> sink) {
    try (Reading<P> reading = new Reading<>(planner)) {
      reading.drain(sink);
      return reading.finish();
    }
  }

  /**
   * How to read a column of times. If the sample does not show whether days come first, the table
   * is searched.
   */
  public Times times(Layout layout, int column) {
    List<String> sample = layout.sample(column);
    if (options.timeFormat() != null || sample.stream().noneMatch(Times::needsOrder)) {
      return new Times(options.timeFormat(), Times.Order.UNKNOWN, options.zoneOrUtc());
    }
    Times.Order order =
        sample.stream()
            .map(Times::orderOf)
            .filter(each -> each != Times.Order.UNKNOWN)
            .findFirst()
            .orElse(dayOrder);
    if (order == Times.Order.UNKNOWN && sources.stream().allMatch(Source::isRepeatable)) {
      order = searchDayOrder(layout.name(column));
    }
    dayOrder = order;
    return new Times(null, order, options.zoneOrUtc());
  }

  private Times.Order searchDayOrder(String name) {
    Times.Order[] order = {Times.Order.UNKNOWN};
    try (Parts parts = openParts()) {
      Row row = new Row();
      for (Parts.Piece piece; order[0] == Times.Order.UNKNOWN && (piece = parts.next()) != null; ) {
        workers.poll();
        int column = piece.layout().column(name);
        piece
            .block()
            .parse(
                row,
                () -> {
                  if (column >= 0 && order[0] == Times.Order.UNKNOWN) {
                    order[0] = Times.orderOf(row.text(column));
                  }
                });
      }
    } catch (BadRow _) {
      // The reading proper will come to the same row, and knows its line.
    }
    return order[0];
  }

  private @Nullable BadRowFile openBadRowFile() {
    Path path = options.badRows();
    return path == null ? null : new BadRowFile(path, shape, sources, optOuts, workers);
  }

  /** One pass over the table. */
  private final class Reading<P> implements AutoCloseable {
    private final Function<Layout, P> planner;
    private final Parts parts = openParts();
    private final Ledger ledger = new Ledger(shape, sources, openBadRowFile());

    /** Only files have a size, from which the time left can be told. */
    private final boolean sized = sources.stream().allMatch(Source::isRepeatable);

    private final Phase phase =
        workers.phase(
            "Reading " + shape.noun,
            sized ? sources.stream().mapToLong(Source::size).sum() : 0,
            sized ? "bytes" : "rows");

    private @Nullable Layout layout;
    private @Nullable RowCheck check;
    private @Nullable ExclusionFilter filter;
    private @Nullable P plan;
    private volatile boolean stopped;

    Reading(Function<Layout, P> planner) {
      this.planner = planner;
    }

    void drain(Sink<P> sink) {
      try {
        Row row = new Row();
        for (Task<P> task; (task = take()) != null; ) {
          workers.poll();
          parse(task, row, sink);
        }
        sink.finish();
      } catch (RuntimeException | Error e) {
        stopped = true;
        throw e;
      }
    }

    private synchronized @Nullable Task<P> take() {
      if (stopped) {
        return null;
      }
      try {
        long before = parts.position();
        Parts.Piece piece = parts.next();
        phase.advance(sized ? parts.position() - before : 0);
        if (piece == null) {
          return null;
        }
        if (plan == null || check == null || !piece.layout().equals(layout)) {
          boolean noticed = check != null && check.hasWholeFloats();
          check = new RowCheck(piece.layout(), shape, options);
          if (check.hasWholeFloats() && !noticed) {
            workers.notice(
                piece.layout().source.name()
                    + ": ids such as 52.0 are read as 52. To keep them as typed, use --exact-ids.");
          }
          layout = piece.layout();
          workers.poll();
          plan = planner.apply(layout);
          filter =
              optOuts.isEmpty()
                  ? null
                  : new ExclusionFilter(
                      optOuts, layout, shape, options, shape.isLookup() ? isNode : null);
        }
        return new Task<>(piece, check, filter, plan, ledger.open(piece));
      } catch (KithException e) {
        // Blocks before this point may hold an earlier fault, which should be the one reported.
        stopped = true;
        ledger.failLast(e);
        return null;
      }
    }

    private void parse(Task<P> task, Row row, Sink<P> sink) {
      Layout layout = task.piece().layout();
      Ledger.Entry entry = task.entry();
      P plan = task.plan();
      ExclusionFilter filter = task.filter();
      try {
        int skipped =
            task.piece()
                .block()
                .parse(
                    row,
                    () -> {
                      if (layout.isHeader(row)) {
                        entry.skipped++;
                        if (shape.isList()) {
                          candidateIds.add(row.text(layout.source()));
                        }
                        return;
                      }
                      entry.rows++;
                      try {
                        task.check().complete(row);
                        if (filter == null || filter.filterRow(row)) {
                          sink.accept(plan, row);
                        } else {
                          excludedRows.increment();
                        }
                      } catch (BadRow e) {
                        handleBadRow(row, e, filter, entry);
                      }
                    });
        entry.skipped += skipped;
      } catch (BadRow e) {
        entry.fatal = e;
        stopped = true;
      }
      entry.endLine = row.line;
      ledger.close(entry);
      phase.advance(sized ? 0 : entry.rows);
    }

    private void handleBadRow(
        Row row, BadRow cause, @Nullable ExclusionFilter rowFilter, Ledger.Entry entry) {
      if (rowFilter != null && !cause.isAmbiguous() && rowFilter.hasExcludedIdCell(row)) {
        excludedRows.increment();
        return;
      }
      BadRow redacted = rowFilter == null ? cause : rowFilter.redactBadRow(row, cause);
      if (cause.isAmbiguous() || options.badRows() == null) {
        throw redacted;
      }
      entry.setAside(row, redacted);
    }

    TableSummary finish() {
      try {
        return ledger.finish();
      } catch (BadInputException e) {
        String message = String.valueOf(e.getMessage());
        String redacted = ExclusionFilter.redactMessage(message, optOuts.getValueSearch());
        throw redacted.equals(message) ? e : new BadInputException(redacted);
      }
    }

    @Override
    public void close() {
      try (parts;
          ledger) {
        phase.close();
      }
    }
  }

  private record Task<P>(
      Parts.Piece piece,
      RowCheck check,
      @Nullable ExclusionFilter filter,
      P plan,
      Ledger.Entry entry) {}
}
