package dev.kith.cli;

import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.ReadOptions.Format;
import dev.kith.storage.api.ReadOptions.Header;
import dev.kith.storage.api.Role;
import dev.kith.storage.api.UsageException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How tables are read, where that cannot be worked out from them. */
@Section(Section.Heading.READING_TABLES)
final class ReadingOptions {
  private static final Map<String, Character> SEPARATORS =
      Map.of(
          "comma",
          ',',
          "tab",
          '\t',
          "\\t",
          '\t',
          "semicolon",
          ';',
          "bar",
          '|',
          "space",
          ' ',
          "ctrl-a",
          '\u0001');
  private static final Map<String, Character> DECIMAL_MARKS = Map.of("point", '.', "comma", ',');

  @Option(
      names = "--exclude",
      paramLabel = "FILE",
      description = "People who opted out, one id to a line. They are dropped from every table.")
  @Nullable Path exclude;

  @Option(
      names = "--bad-rows",
      paramLabel = "FILE",
      description = "Set rows that cannot be read aside in this file, and go on.")
  @Nullable Path badRows;

  @Option(names = "--header", description = "The first line holds the names of columns.")
  boolean header;

  @Option(names = "--no-header", description = "The first line is data.")
  boolean noHeader;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "Of the edges: table, or adjlist for a person and their friends on each line.")
  Format format = Format.DETECT;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Such as windows-1252 or GB18030. Default: UTF-8.")
  String encoding = "UTF-8";

  @Option(
      names = "--separator",
      paramLabel = "CHAR",
      description = "A character, or tab, space or ctrl-a.")
  @Nullable String separator;

  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "point or comma, for numbers such as 1,234.")
  @Nullable String decimal;

  @Option(
      names = "--time-format",
      paramLabel = "FORM",
      description = "A pattern such as dd/MM/yyyy, or seconds, millis or excel.")
  @Nullable String timeFormat;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description =
          "Of times without an offset, and of days and hours, such as Asia/Shanghai or +08:00. Default: the model's or store's, else UTC.")
  @Nullable String zone;

  @Option(names = "--exact-ids", description = "Take ids such as NULL, 52.0 and 1.2E+15 as typed.")
  boolean exactIds;

  @Option(
      names = "--source-column",
      paramLabel = "C",
      description = "The column of one end of a tie, by name or by position from 1.")
  @Nullable String sourceColumn;

  @Option(names = "--target-column", paramLabel = "C", description = "The column of the other end.")
  @Nullable String targetColumn;

  @Option(
      names = "--id-column",
      paramLabel = "C",
      description = "The column of the person, in nodes and lists of people.")
  @Nullable String idColumn;

  @Option(
      names = "--type-column",
      paramLabel = "C",
      description = "The column of the type, in labels. It is never a count.")
  @Nullable String typeColumn;

  @Option(names = "--time-column", paramLabel = "C", description = "The column of times, in a log.")
  @Nullable String timeColumn;

  @Option(
      names = "--amount-column",
      paramLabel = "C",
      description = "The column of amounts, in events; or none.")
  @Nullable String amountColumn;

  @Option(
      names = "--kind-column",
      paramLabel = "C",
      description = "The column that names each row's interaction.")
  @Nullable String kindColumn;

  ReadOptions options() {
    if (header && noHeader) {
      throw new UsageException("Give --header or --no-header, not both.");
    }
    Map<Role, @Nullable String> named = new EnumMap<>(Role.class);
    named.put(Role.SOURCE, sourceColumn);
    named.put(Role.TARGET, targetColumn);
    named.put(Role.ID, idColumn);
    named.put(Role.TYPE, typeColumn);
    named.put(Role.TIME, timeColumn);
    named.put(Role.AMOUNT, amountColumn);
    named.put(Role.KIND, kindColumn);
    ReadOptions options =
        ReadOptions.DEFAULTS
            .withHeader(header ? Header.PRESENT : noHeader ? Header.ABSENT : Header.DETECT)
            .withFormat(format)
            .withEncoding(charset())
            .withSeparator(character("--separator", separator, SEPARATORS))
            .withDecimalMark(character("--decimal", decimal, DECIMAL_MARKS))
            .withTimeFormat(timeFormat)
            .withZone(zone == null ? null : zone(zone))
            .withExactIds(exactIds)
            .withBadRows(badRows)
            .withExclude(exclude);
    for (Map.Entry<Role, @Nullable String> column : named.entrySet()) {
      String name = column.getValue();
      options = name == null ? options : options.withColumn(column.getKey(), name);
    }
    return options;
  }

  private static ZoneId zone(String id) {
    try {
      return ZoneId.of(id);
    } catch (DateTimeException e) {
      throw new UsageException(
          "--zone "
              + Text.safe(id)
              + " is not known. Give a region such as Asia/Shanghai, an offset such as +08:00, or UTC.",
          e);
    }
  }

  private Charset charset() {
    try {
      return Charset.forName(encoding.equalsIgnoreCase("latin-1") ? "latin1" : encoding);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "--encoding "
              + encoding
              + " is not known. Give a name such as windows-1252, GB18030 or UTF-16LE.",
          e);
    }
  }

  private static @Nullable Character character(
      String option, @Nullable String text, Map<String, Character> names) {
    if (text == null) {
      return null;
    }
    Character named =
        text.length() == 1
            ? Character.valueOf(text.charAt(0))
            : names.get(text.toLowerCase(Locale.ROOT));
    if (named == null) {
      throw new UsageException(
          option
              + " takes one character or one of "
              + String.join(", ", new TreeSet<>(names.keySet()))
              + "; not '"
              + text
              + "'.");
    }
    return named;
  }
}
