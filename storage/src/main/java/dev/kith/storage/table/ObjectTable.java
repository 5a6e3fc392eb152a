package dev.kith.storage.table;

import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.UsageException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a program's rows as a table, so that they meet the same reader and checks as a file. */
public final class ObjectTable {
  private static final int ROWS_PER_WRITE = 4096;

  private ObjectTable() {}

  public static void write(
      Path file, List<String> columns, Iterable<? extends List<? extends @Nullable Object>> rows) {
    if (columns.isEmpty()) {
      throw new UsageException("A table needs at least one column.");
    }
    try (TableWriter table =
        TableWriter.create(
            file, columns.stream().map(Column::text).toList(), null, Sharing.OWNER)) {
      Rows batch = table.newRows();
      long count = 0;
      for (List<? extends @Nullable Object> row : rows) {
        count++;
        if (row.size() != columns.size()) {
          throw new UsageException(
              "Row " + count + " has " + row.size() + " cells, for the columns " + columns + ".");
        }
        for (Object cell : row) {
          add(cell, batch);
        }
        batch.endRow();
        if (count % ROWS_PER_WRITE == 0) {
          table.append(batch);
          batch.clear();
        }
      }
      table.append(batch);
      table.commit();
    }
  }

  private static void add(@Nullable Object cell, Rows rows) {
    switch (cell) {
      case null -> rows.text("");
      case Integer number -> rows.integer(number);
      case Long number -> rows.integer(number);
      case Number number when Double.isNaN(number.doubleValue()) -> rows.text("");
      case Number number when Double.isFinite(number.doubleValue()) -> rows.text(plain(number));
      case ZonedDateTime time -> rows.text(time.toOffsetDateTime().toString());
      case Date time -> rows.text(instant(time));
      default -> rows.text(cell.toString());
    }
  }

  /** Never with three decimals, which a reader could take for a group of thousands. */
  private static String plain(Number number) {
    BigDecimal value = new BigDecimal(number.toString()).stripTrailingZeros();
    return (value.scale() == 3 ? value.setScale(4) : value).toPlainString();
  }

  /** JDBC gives these, and their own text is in the JVM's zone without saying so. */
  @SuppressWarnings("JavaUtilDate")
  private static String instant(Date time) {
    return Instant.ofEpochMilli(time.getTime()).toString();
  }
}
