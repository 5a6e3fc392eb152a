package dev.kith.storage.cell;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads times as milliseconds since 1970. Thread-safe. */
public final class Times {
  /** Which comes first in a date such as 03/04/2019. */
  public enum Order {
    UNKNOWN,
    DAY_FIRST,
    MONTH_FIRST
  }

  private static final String CLOCK =
      "(?:,?[T ]+(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?<fraction>[.,]\\d{1,9})?)?"
          + " ?(?<half>[AaPp][Mm])?)? ?(?<zone>Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?)?(?:\\[.+])?";
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(?<year>\\d{4})[-/.年](?<month>\\d{1,2})[-/.月](?<day>\\d{1,2})日?" + CLOCK);
  private static final Pattern YEAR_LAST =
      Pattern.compile("(?<day>\\d{1,2})[-/.](?<month>\\d{1,2})[-/.](?<year>\\d{4}|\\d\\d)" + CLOCK);
  private static final Pattern DAY_THEN_NAME =
      Pattern.compile("(?<day>\\d{1,2})[- ](?<month>[A-Za-z]{3,9})\\.?[- ](?<year>\\d{4})" + CLOCK);
  private static final Pattern NAME_THEN_DAY =
      Pattern.compile("(?<month>[A-Za-z]{3,9})\\.? (?<day>\\d{1,2}),? (?<year>\\d{4})" + CLOCK);
  private static final Pattern COMPACT =
      Pattern.compile(
          "(?<year>(?:19|20)\\d\\d)(?<month>0[1-9]|1[0-2])(?<day>[0-3]\\d)(?:T?(?<hour>[0-2]\\d)(?<minute>[0-5]\\d)(?<second>[0-5]\\d)(?<fraction>\\d{3})?)?(?<half>)(?<zone>Z)?");
  private static final List<Pattern> DATES =
      List.of(YEAR_FIRST, YEAR_LAST, DAY_THEN_NAME, NAME_THEN_DAY, COMPACT);
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,19}([.,]\\d{1,12})?");
  private static final Pattern ONLY_CLOCK = Pattern.compile("\\d{1,2}:\\d\\d.*");

  /** The form that most logs have, with 0 for any digit. */
  private static final String ISO = "0000-00-00T00:00:00";

  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
  private static final long EXCEL_DAYS_TO_1970 = 25_569;

  private final @Nullable String format;
  private final @Nullable DateTimeFormatter pattern;
  private final Order order;
  private final ZoneId zone;
  private volatile boolean readLocalTime;

  /**
   * Takes the user's format, or null to read the usual forms, and the zone of times that state
   * none.
   */
  public Times(@Nullable String format, Order order, ZoneId zone) {
    this.zone = zone;
    this.format = format;
    this.pattern = pattern(format);
    this.order = order;
  }

  /** Throws {@link IllegalArgumentException}, with a message for the user, if this is no format. */
  public static void check(@Nullable String format) {
    pattern(format);
  }

  private static @Nullable DateTimeFormatter pattern(@Nullable String format) {
    if (format == null || List.of("seconds", "millis", "excel").contains(format)) {
      return null;
    }
    if (format.matches(".*(%|YY|DD).*")) {
      throw new IllegalArgumentException(
          "--time-format takes a Java pattern such as dd/MM/yyyy HH:mm, not " + format + ".");
    }
    String letters = format.replaceAll("'[^']*'", "");
    if (letters.matches(".*[hK].*") && !letters.matches(".*[aB].*")) {
      // Java would parse such a time, and leave out its hour.
      throw new IllegalArgumentException(
          "--time-format " + format + " has a 12-hour clock without am or pm. Use HH, or add a.");
    }
    try {
      return new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern(format)
          .toFormatter(Locale.US);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "--time-format " + format + " is no pattern: " + e.getMessage() + ".", e);
    }
  }

  /** Whether this is a date in words or with separators, as opposed to a number. */
  public static boolean isDate(String text) {
    return text.length() >= 6
        && !Numbers.isNumber(text)
        && DATES.stream().anyMatch(form -> form.matcher(text).matches());
  }

  /** Whether this is a time of day without a date. */
  public static boolean isClock(String text) {
    return ONLY_CLOCK.matcher(text).matches() && text.chars().noneMatch(c -> c == '/' || c == ',');
  }

  /** Whether the meaning of this date's form depends on an {@link Order}. */
  public static boolean needsOrder(String text) {
    return YEAR_LAST.matcher(text).matches();
  }

  /** The order that this date proves, if any. */
  public static Order orderOf(String text) {
    Matcher date = YEAR_LAST.matcher(text);
    if (!date.matches()) {
      return Order.UNKNOWN;
    }
    return field(date, "day") > 12
        ? Order.DAY_FIRST
        : field(date, "month") > 12 ? Order.MONTH_FIRST : Order.UNKNOWN;
  }

  /** Whether any time so far stated no offset, so that it was read in the zone. */
  public boolean hasReadLocalTime() {
    return readLocalTime;
  }

  /** The same as for the number's text. Seconds and milliseconds of our era need none. */
  public long parse(long number) {
    if (format == null && number >= 100_000_000 && number < 10_000_000_000_000L) {
      return number < 100_000_000_000L ? 1000 * number : number;
    }
    return parse(Long.toString(number));
  }

  public long parse(String text) {
    try {
      if (format == null && isIso(text)) {
        return fromIso(text);
      }
      if (pattern != null) {
        return withPattern(pattern, text);
      }
      for (Pattern form : format == null ? DATES : List.<Pattern>of()) {
        Matcher date = form.matcher(text);
        if (date.matches()) {
          return millis(date, form.equals(YEAR_LAST));
        }
      }
      if (NUMBER.matcher(text).matches()) {
        return sinceEpoch(new BigDecimal(text.replace(',', '.')));
      }
    } catch (DateTimeException | ArithmeticException _) {
      // Said below, in the same words as a form that is not known at all.
    }
    throw new BadRow(
        BadRow.quote(text)
            + (format == null
                ? " is not a time. Give its form with --time-format."
                : " does not fit --time-format " + format + "."));
  }

  /** Whether this is {@link #ISO}, also with a space for its T, with milliseconds, or with a Z. */
  private static boolean isIso(String text) {
    int end = text.length() - (text.endsWith("Z") ? 1 : 0);
    boolean fits =
        end == ISO.length() || (end == ISO.length() + 4 && text.charAt(ISO.length()) == '.');
    for (int i = 0; fits && i < end; i++) {
      char c = text.charAt(i);
      char form = i < ISO.length() ? ISO.charAt(i) : i == ISO.length() ? '.' : '0';
      fits = form == '0' ? c >= '0' && c <= '9' : c == form || (form == 'T' && c == ' ');
    }
    return fits;
  }

  /** Spares a long log the regular expressions, which would take most of its ingest. */
  private long fromIso(String text) {
    LocalDateTime time =
        LocalDateTime.of(
            digits(text, 0, 4),
            digits(text, 5, 7),
            digits(text, 8, 10),
            digits(text, 11, 13),
            digits(text, 14, 16),
            digits(text, 17, 19));
    return instant(time, text.endsWith("Z") ? ZoneOffset.UTC : null)
        + (text.length() > 22 ? digits(text, 20, 23) : 0);
  }

  private static int digits(String text, int from, int to) {
    int value = 0;
    for (int i = from; i < to; i++) {
      value = 10 * value + text.charAt(i) - '0';
    }
    return value;
  }

  /** An hour that the clocks repeat is its first time round, and one that they skip moves on. */
  private long instant(LocalDateTime time, @Nullable ZoneId stated) {
    if (stated == null && !readLocalTime) {
      readLocalTime = true;
    }
    return time.atZone(stated == null ? zone : stated).toInstant().toEpochMilli();
  }

  private long withPattern(DateTimeFormatter pattern, String text) {
    TemporalAccessor parsed = pattern.parse(text);
    LocalTime time =
        Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
    return instant(LocalDate.from(parsed).atTime(time), parsed.query(TemporalQueries.zone()));
  }

  /** The unit goes by size: each reading puts the time between 1973 and 5138. */
  private long sinceEpoch(BigDecimal number) {
    if ("excel".equals(format)) {
      long local = Math.round((number.doubleValue() - EXCEL_DAYS_TO_1970) * DAY_MILLIS);
      return instant(LocalDateTime.ofInstant(Instant.ofEpochMilli(local), ZoneOffset.UTC), null);
    }
    double size = number.abs().doubleValue();
    if (format == null && size < 1e8) {
      throw BadRow.ambiguous(
          number
              + " is too small for a time since 1970. Give its unit with --time-format seconds, millis or excel.");
    }
    int shift =
        format != null
            ? (format.equals("seconds") ? 3 : 0)
            : size < 1e11 ? 3 : size < 1e14 ? 0 : size < 1e17 ? -3 : -6;
    return number.movePointRight(shift).toBigInteger().longValueExact();
  }

  private long millis(Matcher date, boolean needsOrder) {
    int day = field(date, "day");
    int month = month(date.group("month"));
    if (needsOrder && order == Order.UNKNOWN && day != month) {
      throw BadRow.ambiguous(
          BadRow.quote(date.group())
              + " may have the day or the month first. Say which with --time-format, such as dd/MM/yyyy or MM/dd/yyyy.");
    }
    boolean swap = needsOrder && order == Order.MONTH_FIRST;
    int year = field(date, "year");
    int hour = field(date, "hour");
    String half = date.group("half");
    if (half != null && !half.isEmpty()) {
      hour = hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
    }
    String fraction = date.group("fraction");
    int millis =
        fraction == null
            ? 0
            : Integer.parseInt((fraction.replaceAll("\\D", "") + "00").substring(0, 3));
    String stated = date.group("zone");
    LocalDateTime time =
        LocalDateTime.of(
            year < 69 ? year + 2000 : year < 100 ? year + 1900 : year,
            swap ? day : month,
            swap ? month : day,
            hour,
            field(date, "minute"),
            field(date, "second"));
    return instant(time, stated == null ? null : ZoneId.of(stated)) + millis;
  }

  private static int month(String text) {
    if (Character.isDigit(text.charAt(0))) {
      return Integer.parseInt(text);
    }
    String name = text.toUpperCase(Locale.ROOT);
    return Arrays.stream(Month.values())
        .filter(month -> month.name().startsWith(name))
        .mapToInt(Month::getValue)
        .findFirst()
        .orElse(0);
  }

  private static int field(Matcher date, String name) {
    String digits = date.group(name);
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
