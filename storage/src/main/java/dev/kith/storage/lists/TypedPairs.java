package dev.kith.storage.lists;

import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.read.Layout;
import dev.kith.storage.read.OptOuts;
import dev.kith.storage.read.Row;
import dev.kith.storage.read.Shape;
import dev.kith.storage.read.Table;
import dev.kith.storage.task.Workers;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Streams a table of labels or predictions as text, with no store: for scoring one against the
 * other.
 */
public final class TypedPairs {
  private TypedPairs() {}

  /** One row. It is valid only during the call that it is passed to. */
  public static final class Entry {
    private final LabelColumns columns;
    private final Map<String, Integer> found = new HashMap<>();
    private Row row = new Row();

    private Entry(Layout layout) {
      this.columns = LabelColumns.of(layout);
    }

    public String source() {
      return row.text(columns.layout().source());
    }

    public String target() {
      return row.text(columns.layout().target());
    }

    /**
     * The type as it is spelled, or empty. {@code Spellings} tells which spellings are one type.
     */
    public String type() {
      return category(columns.type());
    }

    /** The subtype as it is spelled, or empty. */
    public String subtype() {
      return category(columns.subtype());
    }

    /** The names of all columns. */
    public List<String> names() {
      return IntStream.range(0, columns.layout().size()).mapToObj(columns.layout()::name).toList();
    }

    /**
     * The cell of the column with this name, in any letter case; empty if there is no such column.
     */
    public String text(String name) {
      int column = column(name);
      return column < 0 ? "" : row.text(column);
    }

    /** The same as a number; NaN if it is missing. Other text is a bad row. */
    public double number(String name) {
      int column = column(name);
      if (column < 0 || row.isMissing(column)) {
        return Double.NaN;
      }
      double number = columns.layout().number(row, column);
      if (Double.isNaN(number)) {
        throw columns.layout().bad(row, column, "is not a number.");
      }
      return number;
    }

    private int column(String name) {
      return found.computeIfAbsent(name, columns.layout()::column);
    }

    private String category(int column) {
      return LabelColumns.isBlank(row, column) ? "" : row.text(column);
    }
  }

  /**
   * Passes each row to a consumer, in order and on the calling thread. The consumer may throw
   * {@code BadRow}, which is given its file and line.
   *
   * @param shape {@link Shape#LABELS} or {@link Shape#PREDICTIONS}
   */
  public static TableSummary read(
      Shape shape, Path path, ReadOptions options, Workers workers, Consumer<Entry> rows) {
    return new Table(shape, List.of(path), options, workers)
        .without(OptOuts.read(options, workers))
        .readInOrder(
            Entry::new,
            (entry, row) -> {
              entry.row = row;
              rows.accept(entry);
            });
  }
}
