package dev.kith.storage.api;

import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Times;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to keep of a network's tables.
 *
 * @param columns the count columns, or kinds of a long table, to keep; null keeps all
 * @param attributes the columns of the nodes table to keep; null keeps all
 * @param categories columns of the nodes table that are text even though they hold numbers
 * @param minCount drops a pair whose counts add up to less. In a log, and where there are no
 *     counts, the pair's rows are what is counted. Common groups are not counted.
 * @param maxDegree drops the ties of anyone who has more friends than this after {@code minCount}
 * @param from drops rows of a log before this instant
 * @param until drops rows of a log at or after this instant
 */
public record Filters(
    @Nullable List<String> columns,
    @Nullable List<String> attributes,
    List<String> categories,
    double minCount,
    int maxDegree,
    @Nullable Instant from,
    @Nullable Instant until) {

  /** Keeps everything. */
  public static final Filters NONE =
      new Filters(null, null, List.of(), 0, Integer.MAX_VALUE, null, null);

  public Filters {
    columns = columns == null ? null : List.copyOf(columns);
    attributes = attributes == null ? null : List.copyOf(attributes);
    categories = List.copyOf(categories);
    if (!Double.isFinite(minCount) || minCount < 0) {
      throw new UsageException("--min-count must be 0 or more, not " + minCount + ".");
    }
    if (maxDegree < 1) {
      throw new UsageException("--max-degree must be 1 or more, not " + maxDegree + ".");
    }
    if (from != null && until != null && !from.isBefore(until)) {
      throw new UsageException("--from (" + from + ") must be before --until (" + until + ").");
    }
  }

  /**
   * Reads a time in any form that a table may have without a stated format. Without an offset it is
   * in the given zone.
   */
  public static Instant time(String text, ZoneId zone) {
    try {
      return Instant.ofEpochMilli(new Times(null, Times.Order.UNKNOWN, zone).parse(text));
    } catch (BadRow e) {
      throw new UsageException(
          BadRow.quote(text) + " is not a time such as 2019-02-14 or 2019-02-14T09:30+08:00", e);
    }
  }

  public Filters withColumns(@Nullable List<String> columns) {
    return new Filters(columns, attributes, categories, minCount, maxDegree, from, until);
  }

  public Filters withAttributes(@Nullable List<String> attributes) {
    return new Filters(columns, attributes, categories, minCount, maxDegree, from, until);
  }

  public Filters withCategories(List<String> categories) {
    return new Filters(columns, attributes, categories, minCount, maxDegree, from, until);
  }

  public Filters withMinCount(double minCount) {
    return new Filters(columns, attributes, categories, minCount, maxDegree, from, until);
  }

  public Filters withMaxDegree(int maxDegree) {
    return new Filters(columns, attributes, categories, minCount, maxDegree, from, until);
  }

  public Filters withPeriod(@Nullable Instant from, @Nullable Instant until) {
    return new Filters(columns, attributes, categories, minCount, maxDegree, from, until);
  }

  /** Whether a time, in milliseconds since 1970, is in the period. */
  public boolean admits(long time) {
    return (from == null || time >= from.toEpochMilli())
        && (until == null || time < until.toEpochMilli());
  }

  /** Whether rows are chosen by their time. */
  public boolean hasPeriod() {
    return from != null || until != null;
  }
}
