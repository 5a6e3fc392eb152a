package dev.kith.storage.read;

import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Cells;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a file's rows have the right width and sound ids, and brings them to its layout's
 * columns.
 */
final class RowCheck {
  private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+)?[eE]\\+\\d+");
  private static final Pattern WHOLE_FLOAT = Pattern.compile("-?(0|[1-9]\\d{0,14})\\.0+");

  private final Layout layout;
  private final Shape shape;
  private final boolean exactIds;
  private final int width;
  private final int required;
  private final int[] people;
  private final boolean[] wholeFloats;

  RowCheck(Layout layout, Shape shape, ReadOptions options) {
    this.layout = layout;
    this.shape = shape;
    this.exactIds = options.exactIds();
    this.width = layout.found.width();
    this.required = shape.isRagged() ? 0 : lastUsedColumn(layout) + 1;
    this.people = IntStream.of(layout.source(), layout.target()).distinct().toArray();
    this.wholeFloats = new boolean[people.length];
    for (int i = 0; i < people.length; i++) {
      List<String> ids = layout.sample(people[i]);
      wholeFloats[i] =
          !exactIds
              && !ids.isEmpty()
              && ids.stream().allMatch(id -> WHOLE_FLOAT.matcher(id).matches())
              && layout.found.sample().stream().noneMatch(this::differsOnlyByPoint);
    }
  }

  /** What follows this column is only a trailing separator, which a row may lack. */
  private static int lastUsedColumn(Layout layout) {
    int last = layout.found.width() - 1;
    while (last > Math.max(layout.source(), layout.target())
        && (!layout.hasNames() || layout.name(last).isEmpty())
        && layout.sample(last).isEmpty()) {
      last--;
    }
    return last;
  }

  private boolean differsOnlyByPoint(Row row) {
    String source = row.text(layout.source());
    String target = row.text(layout.target());
    return source.startsWith(target + ".") || target.startsWith(source + ".");
  }

  /**
   * Whether ids such as 52.0 are read as 52, because a program turned a whole column into floats.
   */
  boolean hasWholeFloats() {
    return wholeFloats[0] || wholeFloats[people.length - 1];
  }

  /** Throws {@link BadRow}, or leaves the row with a cell for each column. */
  void complete(Row row) {
    if (layout.isAdjacency()) {
      completeList(row);
      return;
    }
    if (row.size() != width) {
      resize(row);
    }
    for (int i = 0; i < layout.partitionValues.size(); i++) {
      row.add(layout.partitionValues.get(i), true);
    }
    for (int i = 0; i < people.length; i++) {
      if (!row.isInteger(people[i])) {
        checkId(row, people[i], wholeFloats[i]);
      }
    }
  }

  private void resize(Row row) {
    if (row.size() == 1 && Cells.isSpreadsheetError(row.text(0))) {
      throw new BadRow(
          "the row begins with a spreadsheet's error: " + BadRow.quote(row.text(0)) + ".");
    }
    if (row.size() < required || row.filled() > width) {
      boolean mayBeList = shape == Shape.EDGES && !layout.hasNames();
      throw new BadRow(
          "there "
              + (row.size() == 1 ? "is 1 field" : "are " + row.size() + " fields")
              + " where the table has "
              + width
              + "."
              + (mayBeList && (row.size() > width || width > 2)
                  ? " If this is an adjacency list, say --format adjlist."
                  : ""));
    }
    row.resize(width);
  }

  private void completeList(Row row) {
    row.resize(row.filled());
    if (!row.isInteger(0) && row.text(0).endsWith(":")) {
      row.set(0, row.text(0).substring(0, row.text(0).length() - 1), false);
    }
    for (int column = 0; column < row.size(); column++) {
      if (!row.isInteger(column)) {
        checkId(row, column, false);
      }
    }
  }

  private void checkId(Row row, int column, boolean wholeFloat) {
    String id = row.text(column);
    String fault = fault(id, row.isMissing(column));
    if (fault != null) {
      throw new BadRow(fault)
          .inColumn(layout.name(layout.isAdjacency() ? Math.min(column, 1) : column));
    }
    if (wholeFloat && WHOLE_FLOAT.matcher(id).matches()) {
      row.set(column, id.substring(0, id.indexOf('.')), true);
    }
  }

  private @Nullable String fault(String id, boolean missing) {
    if (missing && id.isBlank()) {
      return "the id is empty.";
    } else if (id.length() > Limits.ID_CHARS) {
      return "the id is longer than the limit of " + Limits.ID_CHARS + " characters.";
    } else if (exactIds) {
      return null;
    } else if (missing && shape == Shape.EXCLUDE) {
      return null; // Whether it is a real id shows when the tables are read.
    } else if (missing) {
      return "the id is null ("
          + id
          + "). If that is a real id, put it in quotes or use --exact-ids.";
    } else if (Character.isDigit(id.charAt(0))
        && id.indexOf('+') > 0
        && ROUNDED.matcher(id).matches()) {
      return "the id "
          + id
          + " was rounded when it was saved as a number. Export ids as text or, if it is a real id, use --exact-ids.";
    }
    return Cells.isSpreadsheetError(id)
        ? "the id is a spreadsheet's error: " + BadRow.quote(id) + "."
        : null;
  }
}
