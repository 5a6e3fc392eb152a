package dev.kith.report;

import dev.kith.report.Chart.Series;
import dev.kith.report.Chart.Typed;
import dev.kith.report.Chart.Unit;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/**
 * Counts and sums by row and column. A figure that rests on a few ties is withheld, since it would
 * be noise, and might tell of somebody. All that one tie adds must be added together.
 */
final class Crosstab {
  /** A figure needs this many ties. */
  static final int FEWEST = 10;

  /** What has been added to a cell, a row or the whole. */
  static final class Cell {
    private long count;
    private double sum;
    private int ties;
    private int lastTie = -1;

    void add(int tie, double value) {
      count++;
      sum += value;
      ties += tie == lastTie ? 0 : 1;
      lastTie = tie;
    }

    long count() {
      return count;
    }

    boolean enough() {
      return ties >= FEWEST;
    }

    double mean() {
      return enough() ? sum / count : Double.NaN;
    }

    private double shareOf(Cell whole) {
      return whole.enough() ? (double) count / whole.count : Double.NaN;
    }
  }

  private final List<String> rows;
  private final List<String> columns;
  private final Cell[] cells;
  private final Cell[] rowTotals;
  private final Cell total = new Cell();

  Crosstab(List<String> rows, List<String> columns) {
    this.rows = rows;
    this.columns = columns;
    cells = cells(rows.size() * columns.size());
    rowTotals = cells(rows.size());
  }

  static Cell[] cells(int count) {
    return IntStream.range(0, count).mapToObj(_ -> new Cell()).toArray(Cell[]::new);
  }

  void add(int tie, int row, int column) {
    add(tie, row, column, 0);
  }

  /** A negative column counts in the totals alone. */
  void add(int tie, int row, int column, double value) {
    if (column >= 0) {
      cell(row, column).add(tie, value);
    }
    rowTotals[row].add(tie, value);
    total.add(tie, value);
  }

  /** Each cell as a share of its row. The rows are types. */
  Chart sharesOfType(String across) {
    return chart(
        across,
        Unit.SHARE,
        Typed.SERIES,
        (row, column) -> cell(row, column).shareOf(rowTotals[row]));
  }

  /** Each cell as a share of the whole. */
  Chart shares(String across) {
    return chart(
        across,
        Unit.SHARE,
        Typed.NEITHER,
        (row, column) -> {
          Cell cell = cell(row, column);
          return cell.count == 0 || cell.enough() ? cell.shareOf(total) : Double.NaN;
        });
  }

  Chart means(String across, Unit unit, Typed typed) {
    return chart(across, unit, typed, (row, column) -> cell(row, column).mean());
  }

  private Cell cell(int row, int column) {
    return cells[row * columns.size() + column];
  }

  private Chart chart(
      String across, Unit unit, Typed typed, ToDoubleBiFunction<Integer, Integer> value) {
    IntFunction<Series> series =
        row -> Series.of(rows.get(row), columns.size(), column -> value.applyAsDouble(row, column));
    return new Chart(
        across, columns, IntStream.range(0, rows.size()).mapToObj(series).toList(), unit, typed);
  }
}
