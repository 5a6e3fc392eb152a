package dev.kith.storage.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.storage.cell.Times;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How to read any table. The defaults work out what they can, and refuse what is ambiguous.
 *
 * @param header whether the first line holds names. It is binding for edges, and settles the other
 *     tables where they are ambiguous.
 * @param encoding of text without a byte order mark
 * @param format of the edges
 * @param separator between fields, in each file that contains it; a space stands for runs of spaces
 *     and tabs, and null has it detected
 * @param decimalMark {@code '.'} or {@code ','}; null has it detected
 * @param timeFormat a {@link java.time.format.DateTimeFormatter} pattern, or {@code seconds},
 *     {@code millis} or {@code excel}; null has it detected
 * @param zone in which times without an offset are read, and days and hours are told; null is UTC
 *     for tables, and leaves a store in its own zone
 * @param columns the name, or position from 1, of the column that plays a role
 * @param exactIds whether to accept ids that look like damage, such as {@code NULL} or {@code
 *     1.2E+15}
 * @param badRows a file that takes the rows that cannot be read; if null, the first one stops the
 *     job
 * @param exclude a list of people who opted out: they are dropped from every table
 */
public record ReadOptions(
    Header header,
    Charset encoding,
    Format format,
    @Nullable Character separator,
    @Nullable Character decimalMark,
    @Nullable String timeFormat,
    @Nullable ZoneId zone,
    Map<Role, String> columns,
    boolean exactIds,
    @Nullable Path badRows,
    @Nullable Path exclude) {

  /** The zone where none is given. It is never the machine's. */
  public static final ZoneId UTC = ZoneId.of("UTC");

  public static final ReadOptions DEFAULTS =
      new ReadOptions(
          Header.DETECT, UTF_8, Format.DETECT, null, null, null, null, Map.of(), false, null, null);

  /** Whether a table begins with the names of its columns. */
  public enum Header {
    DETECT,
    PRESENT,
    ABSENT
  }

  /** How a text file of edges is laid out. */
  public enum Format {
    /** An adjacency list if the file's extension says so, and otherwise a table. */
    DETECT,
    /** A row for each pair. */
    TABLE,
    /** A line for each person: their id, then those of their friends. */
    ADJLIST
  }

  public ReadOptions {
    columns = Collections.unmodifiableMap(new TreeMap<>(columns));
    if (separator != null && "\"\r\n#%".indexOf(separator) >= 0) {
      throw new UsageException("--separator cannot be a quote, a line end, # or %.");
    }
    if (decimalMark != null && decimalMark != '.' && decimalMark != ',') {
      throw new UsageException("--decimal must be a point or a comma, not " + decimalMark + ".");
    }
    try {
      Times.check(timeFormat);
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()), e);
    }
  }

  public ReadOptions withHeader(Header header) {
    return new ReadOptions(
        header,
        encoding,
        format,
        separator,
        decimalMark,
        timeFormat,
        zone,
        columns,
        exactIds,
        badRows,
        exclude);
  }

  public ReadOptions withEncoding(Charset encoding) {
    return new ReadOptions(
        header,
        encoding,
        format,
        separator,
        decimalMark,
        timeFormat,
        zone,
        columns,
        exactIds,
        badRows,
        exclude);
  }

  public ReadOptions withFormat(Format format) {
    return new ReadOptions(
        header,
        encoding,
        format,
        separator,
        decimalMark,
        timeFormat,
        zone,
        columns,
        exactIds,
        badRows,
        exclude);
  }

  public ReadOptions withSeparator(@Nullable Character separator) {
    return new ReadOptions(
        header,
        encoding,
        format,
        separator,
        decimalMark,
        timeFormat,
        zone,
        columns,
        exactIds,
        badRows,
        exclude);
  }

  public ReadOptions withDecimalMark(@Nullable Character decimalMark) {
    return new ReadOptions(
        header,
        encoding,
        format,
        separator,
        decimalMark,
        timeFormat,
        zone,
        columns,
        exactIds,
        badRows,
        exclude);
  }

  public ReadOptions withTimeFormat(@Nullable String timeFormat) {
    return new ReadOptions(
        header,
        encoding,
        format,
        separator,
        decimalMark,
        timeFormat,
        zone,
        columns,
        exactIds,
        badRows,
        exclude);
  }

  public ReadOptions withZone(@Nullable ZoneId zone) {
    return new ReadOptions(
        header,
        encoding,
        format,
        separator,
        decimalMark,
        timeFormat,
        zone,
        columns,
        exactIds,
        badRows,
        exclude);
  }

  public ZoneId zoneOrUtc() {
    return zone == null ? UTC : zone;
  }

  public ReadOptions withColumns(Map<Role, String> columns) {
    return new ReadOptions(
        header,
        encoding,
        format,
        separator,
        decimalMark,
        timeFormat,
        zone,
        columns,
        exactIds,
        badRows,
        exclude);
  }

  /** Says which column plays {@code role}, by name or by position from 1. */
  public ReadOptions withColumn(Role role, String column) {
    Map<Role, String> more = new TreeMap<>(columns);
    more.put(role, column);
    return withColumns(more);
  }

  public ReadOptions withExactIds(boolean exactIds) {
    return new ReadOptions(
        header,
        encoding,
        format,
        separator,
        decimalMark,
        timeFormat,
        zone,
        columns,
        exactIds,
        badRows,
        exclude);
  }

  public ReadOptions withBadRows(@Nullable Path badRows) {
    return new ReadOptions(
        header,
        encoding,
        format,
        separator,
        decimalMark,
        timeFormat,
        zone,
        columns,
        exactIds,
        badRows,
        exclude);
  }

  public ReadOptions withExclude(@Nullable Path exclude) {
    return new ReadOptions(
        header,
        encoding,
        format,
        separator,
        decimalMark,
        timeFormat,
        zone,
        columns,
        exactIds,
        badRows,
        exclude);
  }
}
