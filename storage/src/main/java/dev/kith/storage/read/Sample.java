package dev.kith.storage.read;

import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The first rows of a text as one dialect reads them. */
record Sample(Dialect dialect, List<Row> rows) {
  /** A header is looked for in this many rows. */
  static final int HEAD = 20;

  private static final int ROWS_TO_COMPARE = 60;

  /**
   * Rare in ordinary text first: a file that splits well on two is more likely to mean the rarer.
   */
  private static final List<Character> SEPARATORS = List.of('\u0001', '\t', ';', '|', ',', ' ');

  static Sample of(Dialect dialect, Lines text, int limit) {
    List<Row> rows = new ArrayList<>();
    Row row = new Row();
    try {
      dialect.parse(text, row, () -> rows.add(row.copy()) && rows.size() < limit);
    } catch (BadRow _) {
      // The rows so far are the sample. If this is the dialect, reading will come to the same line.
    }
    return new Sample(dialect, rows);
  }

  /** The dialect that makes most sense of a text. */
  static Dialect detect(String text, Shape shape, boolean adjacency) {
    Lines lines = Lines.of(text);
    Sample best = null;
    int[] bestScore = {};
    for (char separator : SEPARATORS) {
      if (separator == ' ' ? !shape.isList() : text.indexOf(separator) >= 0) {
        Sample sample = of(new Dialect(separator), lines, ROWS_TO_COMPARE);
        int[] score = sample.score(shape, adjacency);
        if (score[0] > 0 && Arrays.compare(score, bestScore) > 0) {
          best = sample;
          bestScore = score;
        }
      }
    }
    return best != null ? best.dialect : adjacency ? Dialect.SPACES : new Dialect(',');
  }

  /** Reasons to believe this dialect, weightiest first. If the first is 0, it is out. */
  private int[] score(Shape shape, boolean adjacency) {
    int split = count(row -> row.size() > 1);
    int header = adjacency ? -1 : usualHeader(shape);
    boolean named = header >= 0 && rows.get(header).size() > 1;
    int numeric = shape.keys == 2 ? count(row -> row.isInteger(0) && row.isInteger(1)) : 0;
    int width = usualWidth();
    int regular = count(row -> row.size() == width);
    // Almost any text splits on spaces, so they lose to a separator that fits. Tabs must fit every
    // row.
    boolean spaces = dialect.equals(Dialect.SPACES);
    int fit =
        spaces
            ? (regular == rows.size() && width == 2 ? 2 : 0)
            : dialect.separator() == '\t' && split < rows.size() ? 1 : 3;
    boolean possible = named || (split > 0 && (adjacency || 2 * split >= rows.size()));
    return new int[] {possible ? 1 : 0, named ? 1 : 0, numeric, fit, adjacency ? split : regular};
  }

  private int count(Predicate<Row> test) {
    return (int) rows.stream().filter(test).count();
  }

  /** The commonest number of fields, and of several such the first. */
  int usualWidth() {
    Map<Integer, Integer> counts = new LinkedHashMap<>();
    rows.stream()
        .filter(row -> !Cells.isSpreadsheetError(row.text(0)))
        .forEach(row -> counts.merge(row.size(), 1, Integer::sum));
    return counts.isEmpty()
        ? rows.stream().mapToInt(Row::size).findFirst().orElse(0)
        : Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /**
   * The first row that names people's columns in a usual way and has no row of numbers above it, or
   * -1.
   */
  int usualHeader(Shape shape) {
    for (int i = 0; i < Math.min(HEAD, rows.size()); i++) {
      Row row = rows.get(i);
      if (row.size() <= Limits.COLUMNS
          && !(row.isInteger(0) && row.isInteger(1))
          && Names.people(row.cells(), shape) != null) {
        return i;
      }
      if (row.isInteger(0) && (shape.keys == 1 || row.isInteger(1))) {
        break;
      }
    }
    return -1;
  }
}
