package dev.kith.storage.ingest;

import dev.kith.storage.api.Filters;
import dev.kith.storage.api.Role;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Numbers;
import dev.kith.storage.cell.Times;
import dev.kith.storage.read.Layout;
import dev.kith.storage.read.Limits;
import dev.kith.storage.read.Names;
import dev.kith.storage.read.Row;
import dev.kith.storage.read.Table;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which columns of a file of edges or interactions are counts, a kind or a time, and how to read
 * them.
 */
final class CountPlan {
  /** The column that counts a log's rows for each pair. */
  static final String ROWS = "rows";

  final Layout layout;
  private final ColumnNames names;
  private final int kind;
  private final int time;
  private final int rowsNumber;
  private final int[] columns;
  private final int[] numbers;
  private final List<Integer> trailing;
  private final @Nullable Times times;
  private final Filters filters;

  /** For each spelling of a kind, the numbers that its counts go to. */
  private final Map<String, int[]> kinds = new ConcurrentHashMap<>();

  CountPlan(Layout layout, Table table, boolean mayBeLong, ColumnNames names, Filters filters) {
    this.layout = layout;
    this.names = names;
    kind = mayBeLong ? layout.find(Role.KIND) : -1;
    if (kind >= 0) {
      layout.assign(kind, Role.KIND);
    }
    time = findTime(layout, names, filters.hasPeriod());
    if (time >= 0) {
      layout.assign(time, Role.TIME);
    }
    times = time >= 0 && filters.hasPeriod() ? table.times(layout, time) : null;
    this.filters = filters;
    rowsNumber = time >= 0 && !layout.isPartition(time) ? names.number(ROWS) : -1;
    columns =
        IntStream.range(0, layout.size())
            .filter(column ->
                isCount(layout, names, column)
                    && (kind >= 0 || names.number(layout.name(column)) >= 0))
            .toArray();
    Arrays.stream(columns).forEach(column -> layout.assign(column, Role.COUNT));
    numbers =
        kind >= 0
            ? new int[0]
            : Arrays.stream(columns).map(column -> names.number(layout.name(column))).toArray();
    omitFromMinCount(numbers);
    trailing = names.takesAll() ? layout.trailing() : List.of();
    if (kind < 0 && Arrays.stream(numbers).distinct().count() < numbers.length) {
      throw layout.refuse("two columns have the same name: " + layout.describe() + ".");
    }
  }

  /** In a log, {@code --min-count} counts the rows and not what they add up to. */
  private void omitFromMinCount(int[] columnNumbers) {
    if (rowsNumber >= 0) {
      Arrays.stream(columnNumbers)
          .filter(number -> number != rowsNumber)
          .forEach(names::omitFromMinCount);
    }
  }

  private static int findTime(Layout layout, ColumnNames names, boolean needed) {
    int named = layout.find(Role.TIME);
    if (named >= 0
        && (needed || !layout.isPartition(named))
        && !names.isAskedFor(layout.name(named))) {
      return named;
    }
    return IntStream.range(0, layout.size())
        .filter(column ->
            layout.role(column) == Role.IGNORED
                && (needed || !layout.isPartition(column))
                && !names.isAskedFor(layout.name(column))
                && holdsTimes(layout, column))
        .findFirst()
        .orElse(-1);
  }

  /** Dates are times under any name. Large numbers are, unless their name says otherwise. */
  static boolean holdsTimes(Layout layout, int column) {
    List<String> cells = layout.sample(column);
    boolean suggested = layout.hasNames() && Names.suggestsTime(layout.name(column));
    Pattern large =
        Pattern.compile(
            suggested ? "\\d{8,19}(\\.\\d+)?" : "([6-9]|1\\d|2[01])\\d{8}(\\d{3}){0,3}(\\.\\d+)?");
    boolean numbersCount = suggested || !layout.hasNames();
    return 2
            * cells.stream()
                .limit(20)
                .filter(
                    cell -> (numbersCount && large.matcher(cell).matches()) || Times.isDate(cell))
                .count()
        > Math.min(cells.size(), 20);
  }

  private static boolean isCount(Layout layout, ColumnNames names, int column) {
    String name = layout.name(column);
    if (layout.role(column) != Role.IGNORED
        || layout.isAdjacency()
        || layout.isNamedFor(column, Role.TYPE)) {
      return false;
    }
    if (names.isAskedFor(name) || Names.isUsual(name, Role.COUNT)) {
      return true;
    }
    if (layout.isPartition(column)
        || Names.isRowNumber(name)
        || Names.isIdentifier(name)
        || holdsTimes(layout, column)
        || Stream.of(Role.TYPE, Role.SUBTYPE, Role.REPORTER, Role.TIME)
            .anyMatch(role -> Names.isUsual(name, role))) {
      return false;
    }
    List<String> cells = layout.sample(column);
    // A few words among numbers are faults to report. A few numbers among words are part of a text.
    return cells.isEmpty()
        ? !layout.isTrailing(column)
        : 2
                * cells.stream()
                    .filter(cell ->
                        Numbers.isNumber(cell)
                            || !Double.isNaN(flag(cell))
                            || cell.matches("(?i)[-+]?inf(inity)?"))
                    .count()
            >= cells.size();
  }

  private static double flag(String cell) {
    return cell.equalsIgnoreCase("true") ? 1 : cell.equalsIgnoreCase("false") ? 0 : Double.NaN;
  }

  boolean hasTime() {
    return time >= 0;
  }

  boolean hasCounts() {
    return columns.length > 0 || kind >= 0 || rowsNumber >= 0;
  }

  boolean isLong() {
    return kind >= 0;
  }

  /** Refuses a value in a column that was taken for a trailing separator. */
  void requireNoStrays(Row row) {
    layout.requireEmpty(row, trailing, "--columns");
  }

  boolean isInPeriod(Row row) {
    if (times == null) {
      return true;
    }
    try {
      return filters.admits(times.parse(row.text(time)));
    } catch (BadRow e) {
      throw e.inColumn(layout.name(time));
    }
  }

  /** Puts a row's counts that are not zero in a buffer, and returns how many there were. */
  int putCounts(Row row, ByteBuffer out) {
    int[] into = kind >= 0 ? numbersOfKind(row) : numbers;
    int count = 0;
    for (int i = 0; i < into.length; i++) {
      float value = columns.length == 0 ? 1 : value(row, columns[i]);
      if (value != 0 && into[i] >= 0) {
        out.putChar((char) into[i]).putFloat(value);
        count++;
      }
    }
    if (rowsNumber >= 0 && (kind < 0 || into[0] >= 0)) {
      out.putChar((char) rowsNumber).putFloat(1);
      count++;
    }
    return count;
  }

  private int[] numbersOfKind(Row row) {
    if (row.isMissing(kind)) {
      throw layout.bad(row, kind, "is no kind of interaction.");
    }
    String name = row.text(kind);
    int[] known = kinds.get(name);
    if (known == null) {
      known =
          columns.length <= 1
              ? new int[] {names.number(name)}
              : Arrays.stream(columns)
                  .map(column -> names.number(name + "_" + layout.name(column)))
                  .toArray();
      omitFromMinCount(known);
      if (kinds.size() < 16 * Limits.COUNT_COLUMNS) {
        kinds.put(name, known);
      }
    }
    return known;
  }

  private float value(Row row, int column) {
    if (row.isInteger(column) && row.integer(column) >= 0) {
      return (float) row.integer(column);
    }
    String text = row.text(column);
    if (row.isMissing(column) && !text.equalsIgnoreCase("nan")) {
      return 0;
    }
    double number = layout.number(row, column);
    float value = (float) (Double.isNaN(number) ? flag(text) : number);
    if (!(value >= 0 && value <= Limits.COUNT)) {
      throw layout.bad(
          row,
          column,
          "is not a count, which is a number from 0 to 1e30. To leave the column out, use --columns.");
    }
    return value;
  }
}
