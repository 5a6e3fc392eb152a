package dev.kith.storage.ingest;

import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Role;
import dev.kith.storage.cell.Amounts;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Times;
import dev.kith.storage.read.Layout;
import dev.kith.storage.read.Names;
import dev.kith.storage.read.Row;
import dev.kith.storage.read.Table;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which columns of a file of events are the time and the amount, and how to read them. */
final class EventPlan {
  private static final long EARLIEST = Instant.parse("1600-01-01T00:00:00Z").toEpochMilli();
  private static final long LATEST = Instant.parse("9000-01-01T00:00:00Z").toEpochMilli();

  final Layout layout;
  final Times times;
  private final int time;

  /** The time of day, where it stands apart from the date; or -1. */
  private final int clock;

  private final int amount;
  private final Amounts amounts;

  EventPlan(Layout layout, Table table, ReadOptions options) {
    this.layout = layout;
    int named = layout.find(Role.TIME);
    clock = named >= 0 && holdsClocks(named) ? assign(named, Role.TIME) : -1;
    time = assign(findTime(), Role.TIME);
    times = table.times(layout, time);
    amount =
        "none".equals(options.columns().get(Role.AMOUNT)) ? -1 : assign(findAmount(), Role.AMOUNT);
    amounts = new Amounts(layout.numbers(), amount < 0 ? List.of() : layout.sample(amount));
  }

  private int assign(int column, Role role) {
    if (column >= 0) {
      layout.assign(column, role);
    }
    return column;
  }

  private int[] free(IntPredicate test) {
    return IntStream.range(0, layout.size())
        .filter(column -> layout.role(column) == Role.IGNORED && test.test(column))
        .toArray();
  }

  private boolean holdsClocks(int column) {
    List<String> cells = layout.sample(column);
    return !cells.isEmpty() && Times.isClock(cells.getFirst());
  }

  private int findTime() {
    int named = layout.find(Role.TIME);
    if (named >= 0 && (!layout.isPartition(named) || layout.isNamedFor(named, Role.TIME))) {
      return named;
    }
    // A folder's date gives way to the times in its files.
    int[] found =
        free(column -> !layout.isPartition(column) && CountPlan.holdsTimes(layout, column));
    if (found.length > 0 || named >= 0) {
      return found.length > 0 ? found[0] : named;
    }
    if (!layout.hasNames() && layout.size() > 2 && layout.role(2) == Role.IGNORED) {
      return 2;
    }
    throw layout.refuse(
        "events need a date or a time, and there is none among "
            + layout.describe()
            + ". Name it with --time-column or, if the rows have none, give them as --edges.");
  }

  private int findAmount() {
    int named = layout.find(Role.AMOUNT);
    if (named >= 0) {
      return named;
    }
    int[] found = free(this::mayBeAmount);
    int[] suggested =
        Arrays.stream(found).filter(c -> Names.suggestsAmount(layout.name(c))).toArray();
    int[] best = suggested.length > 0 ? suggested : found;
    if (best.length > 1) {
      throw layout.refuse(
          "the amount may be "
              + BadRow.quote(layout.name(best[0]))
              + " or "
              + BadRow.quote(layout.name(best[1]))
              + ". Name it with --amount-column, or give --amount-column none.");
    }
    return best.length == 0 ? -1 : best[0];
  }

  /** A label, an id or a second time is never taken for the amount. */
  private boolean mayBeAmount(int column) {
    String name = layout.name(column);
    if (layout.isPartition(column)
        || layout.isNamedFor(column, Role.TYPE)
        || Names.isRowNumber(name)
        || Names.isIdentifier(name)
        || CountPlan.holdsTimes(layout, column)
        || Stream.of(Role.TYPE, Role.SUBTYPE, Role.REPORTER, Role.KIND, Role.TIME)
            .anyMatch(role -> Names.isUsual(name, role))) {
      return false;
    }
    List<String> cells = layout.sample(column);
    // The amounts of a table without names may well begin below the sample.
    return cells.isEmpty()
        ? (layout.hasNames() ? Names.suggestsAmount(name) : column == 3)
        : 2 * cells.stream().filter(Amounts::isAmount).count() >= cells.size();
  }

  /** Milliseconds since 1970. */
  long time(Row row) {
    if (row.isMissing(time) || (clock >= 0 && row.isMissing(clock))) {
      throw new BadRow("the time is missing.")
          .inColumn(layout.name(row.isMissing(time) ? time : clock));
    }
    long millis;
    try {
      millis =
          clock >= 0
              ? times.parse(row.text(time) + " " + row.text(clock))
              : row.isInteger(time) ? times.parse(row.integer(time)) : times.parse(row.text(time));
    } catch (BadRow e) {
      throw e.inColumn(layout.name(time));
    }
    if (millis < EARLIEST || millis >= LATEST) {
      throw layout.bad(row, time, "is not between the years 1600 and 9000.");
    }
    return millis;
  }

  /** NaN if there is none. */
  double amount(Row row) {
    if (amount < 0 || row.isMissing(amount)) {
      return Double.NaN;
    }
    try {
      return row.isInteger(amount)
          ? Amounts.of(row.integer(amount))
          : amounts.parse(row.text(amount));
    } catch (BadRow e) {
      throw e.inColumn(layout.name(amount));
    }
  }
}
