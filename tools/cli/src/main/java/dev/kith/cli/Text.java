package dev.kith.cli;

import com.google.errorprone.annotations.FormatMethod;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values as people read them, the same in every locale. */
final class Text {
  /** Control codes, line separators, and the marks that reverse the direction of writing. */
  private static final Pattern UNSAFE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

  private Text() {}

  /** One line that a terminal shows and does not obey. The escapes are also JSON's. */
  static String safe(String text) {
    return UNSAFE
        .matcher(text)
        .replaceAll(
            found -> Matcher.quoteReplacement(format("\\u%04x", (int) found.group().charAt(0))));
  }

  @FormatMethod
  static String format(String format, @Nullable Object... values) {
    return String.format(Locale.ROOT, format, values);
  }

  static String count(long count) {
    return format("%,d", count);
  }

  /** Such as "1 edge" and "1,200 edges". */
  static String count(long count, String one, String many) {
    return count(count) + " " + (count == 1 ? one : many);
  }

  /** Such as "950", "12.3k" and "1.1B". */
  static String roughly(double count) {
    return scaled(count, 1000, "", "k", "M", "B", "T");
  }

  static String bytes(long bytes) {
    return scaled((double) bytes, 1024, " bytes", " KiB", " MiB", " GiB", " TiB");
  }

  static String score(@Nullable Double score) {
    return score == null ? "-" : format("%.3f", score);
  }

  static String percent(double share) {
    return format("%.1f%%", 100 * share);
  }

  static String duration(Duration time) {
    if (time.toMinutes() == 0) {
      return format("%.1f s", time.toMillis() / 1000.0);
    }
    return time.toHours() == 0
        ? format("%d min %02d s", time.toMinutes(), time.toSecondsPart())
        : format("%d h %02d min", time.toHours(), time.toMinutesPart());
  }

  /** How an enum's constant is written on the command line. */
  static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static String json(Object value) {
    JsonSerializer<Enum<?>> byName = (constant, _, _) -> new JsonPrimitive(name(constant));
    JsonSerializer<OffsetDateTime> iso =
        (time, _, _) -> new JsonPrimitive(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time));
    JsonSerializer<Object> asString = (object, _, _) -> new JsonPrimitive(object.toString());
    return new GsonBuilder()
        .registerTypeAdapter(OffsetDateTime.class, iso)
        .registerTypeAdapter(Instant.class, asString)
        .registerTypeHierarchyAdapter(Path.class, asString)
        .registerTypeHierarchyAdapter(Enum.class, byName)
        .setPrettyPrinting()
        .disableHtmlEscaping()
        .serializeNulls()
        .create()
        .toJson(value);
  }

  private static String scaled(double value, int step, String... units) {
    int unit = 0;
    for (; Math.round(value) >= step && unit < units.length - 1; unit++) {
      value /= step;
    }
    return (unit == 0 || value >= 100 ? format("%.0f", value) : format("%.1f", value))
        + units[unit];
  }
}
