package dev.kith.storage.read;

import static java.util.Objects.requireNonNull;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.KithException;
import dev.kith.storage.api.Role;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.cell.BadRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds up what workers found in their blocks, in the order of the files. Only then is a block's
 * first line known, so this is where bad rows get their line numbers.
 */
final class Ledger implements AutoCloseable {
  private final Shape shape;
  private final List<Source> sources;
  private final @Nullable BadRowFile badRowFile;
  private final Deque<Entry> open = new ArrayDeque<>();
  private final Set<TableSummary.Column> columns = new LinkedHashSet<>();
  private @Nullable Layout firstLayout;
  private @Nullable Entry last;
  private @Nullable KithException failure;
  private @Nullable KithException failureAtEnd;
  private @Nullable String firstBadRow;
  private long linesAbove;
  private long rowsInFile;
  private long rows;
  private long badRows;
  private long skipped;

  /** What one block held. Its worker fills it in. */
  static final class Entry {
    private final Layout layout;
    private final long linesAbove;
    private final long promisedRows;
    private final List<SetAside> bad = new ArrayList<>();
    private boolean closed;
    long rows;
    long skipped;

    /** The line at which parsing ended, counted from 1 within the block. */
    long endLine;

    @Nullable BadRow fatal;

    private Entry(Parts.Piece piece) {
      layout = piece.layout();
      linesAbove = piece.linesAbove();
      promisedRows = piece.promisedRows();
    }

    void setAside(Row row, BadRow cause) {
      bad.add(
          new SetAside(
              row.line,
              String.valueOf(cause.getMessage()),
              String.join(String.valueOf(layout.found.separator()), row.cells())));
    }
  }

  private record SetAside(long line, String cause, String text) {}

  Ledger(Shape shape, List<Source> sources, @Nullable BadRowFile badRowFile) {
    this.shape = shape;
    this.sources = sources;
    this.badRowFile = badRowFile;
  }

  synchronized Entry open(Parts.Piece piece) {
    Entry entry = new Entry(piece);
    open.add(entry);
    return entry;
  }

  synchronized void close(Entry entry) {
    entry.closed = true;
    while (failure == null && !open.isEmpty() && open.getFirst().closed) {
      add(open.removeFirst());
    }
  }

  /** Notes a failure that comes after every block opened so far. */
  synchronized void failLast(KithException e) {
    failureAtEnd = e;
  }

  private void add(Entry entry) {
    Layout layout = entry.layout;
    if (last == null || !last.layout.equals(layout)) {
      failure = checkPromise();
      if (failure != null) {
        return;
      }
      firstLayout = Objects.requireNonNullElse(firstLayout, layout);
      linesAbove = entry.linesAbove;
      rowsInFile = 0;
      IntStream.range(0, layout.size())
          .filter(i -> layout.role(i) != Role.IGNORED || !layout.sample(i).isEmpty())
          .forEach(i -> columns.add(new TableSummary.Column(layout.name(i), layout.role(i))));
    }
    last = entry;
    for (SetAside row : entry.bad) {
      firstBadRow =
          Objects.requireNonNullElseGet(firstBadRow, () -> place(layout, row.line()) + row.cause());
      requireNonNull(badRowFile)
          .add(layout.source.name(), linesAbove + row.line(), row.cause(), row.text());
    }
    BadRow fatal = entry.fatal;
    if (fatal != null) {
      String remedy =
          fatal.isAmbiguous() || shape == Shape.EXCLUDE
              ? ""
              : " Correct the row, or set such rows aside with --bad-rows FILE.";
      failure =
          new BadInputException(place(layout, entry.endLine) + fatal.getMessage() + remedy, fatal);
    }
    linesAbove += entry.endLine - 1;
    rowsInFile += entry.rows;
    rows += entry.rows;
    badRows += entry.bad.size();
    skipped += entry.skipped;
  }

  private String place(Layout layout, long line) {
    return layout.source.name()
        + (layout.found.format().equals("Parquet") ? ", row " : ", line ")
        + (linesAbove + line)
        + ": ";
  }

  private @Nullable KithException checkPromise() {
    return last == null || last.promisedRows < 0 || last.promisedRows == rowsInFile
        ? null
        : last.layout.refuse(
            "the file says that it has "
                + last.promisedRows
                + " rows, but it has "
                + rowsInFile
                + ". Copy or export it again.");
  }

  /** Throws the first failure, or else commits the bad rows and sums up. */
  synchronized TableSummary finish() {
    KithException first =
        failure != null ? failure : failureAtEnd != null ? failureAtEnd : checkPromise();
    if (first != null) {
      throw first;
    }
    if (firstLayout == null) {
      throw new BadInputException(
          sources.getFirst().name()
              + (sources.size() > 1 ? " and the other files of " + shape.noun + " are" : " is")
              + " empty.");
    }
    if (badRowFile != null) {
      badRowFile.commit();
    }
    if (badRows > 0 && badRows == rows) {
      throw new BadInputException(
          "Every row of " + shape.noun + " is bad. The first is " + firstBadRow);
    }
    return new TableSummary(
        shape.noun,
        firstLayout.source.name(),
        sources.size(),
        firstLayout.found.format(),
        firstLayout.hasNames() && !firstLayout.isAdjacency(),
        List.copyOf(columns),
        rows,
        badRows,
        skipped);
  }

  @Override
  public void close() {
    if (badRowFile != null) {
      badRowFile.close();
    }
  }
}
