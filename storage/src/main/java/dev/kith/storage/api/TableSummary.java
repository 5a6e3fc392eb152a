package dev.kith.storage.api;

import java.util.List;

/**
 * How one table was understood.
 *
 * @param table which table it is, such as "edges"
 * @param file its first file
 * @param files how many files it was read from
 * @param format such as "comma-separated" or "Parquet"
 * @param header whether its columns have names
 * @param rows rows of data, bad ones included
 * @param badRows rows that were set aside
 * @param skippedLines comments, titles and repeated headers
 */
public record TableSummary(
    String table,
    String file,
    int files,
    String format,
    boolean header,
    List<Column> columns,
    long rows,
    long badRows,
    long skippedLines) {

  public TableSummary {
    columns = List.copyOf(columns);
  }

  public TableSummary withColumns(List<Column> columns) {
    return new TableSummary(
        table, file, files, format, header, columns, rows, badRows, skippedLines);
  }

  /** A column, and what it was taken to be. */
  public record Column(String name, Role role) {}
}
