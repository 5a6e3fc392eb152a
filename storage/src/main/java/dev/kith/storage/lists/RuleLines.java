package dev.kith.storage.lists;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.file.Failures;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads {@code pattern,type}. Patterns are full of bars and commas, which would mislead the reader
 * of other tables, so here a pattern takes whatever the other columns leave of its line.
 */
public final class RuleLines {
  /** A line with the cells "pattern" and "type", in any place. */
  private static final Pattern HEADER =
      Pattern.compile("(?im)^" + hasCell("pattern") + hasCell("type") + ".*");

  private RuleLines() {}

  private static String hasCell(String name) {
    return "(?=(.*[,;\t])?[\" ]*" + name + "[\" ]*([,;\t]|$))";
  }

  /** {@code rule} takes a pattern and a type, and may refuse them with a {@link UsageException}. */
  public static <T> List<T> read(Path file, BiFunction<String, String, T> rule) {
    String text = textOf(file);
    Matcher header = HEADER.matcher(text);
    boolean headed = header.find();
    String first = headed ? header.group() : text.strip().lines().findFirst().orElse("");
    int last =
        Math.max(first.lastIndexOf(','), Math.max(first.lastIndexOf(';'), first.lastIndexOf('\t')));
    String separator = last < 0 ? "," : first.substring(last, last + 1);
    List<String> names =
        headed
            ? List.of(first.toLowerCase(Locale.ROOT).replaceAll("[\" ]", "").split(separator, -1))
            : List.of("pattern", "type");
    long linesAbove = headed ? text.substring(0, header.end()).lines().count() : 0;
    List<T> rules = new ArrayList<>();
    long line = 0;
    try (CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .ofCsvRecord(text)) {
      for (CsvRecord row : reader) {
        line = row.getStartingLineNumber();
        if (line > linesAbove && !String.join("", row.getFields()).isBlank()) {
          List<String> cells = fit(row.getFields(), names, separator);
          rules.add(
              rule.apply(
                  cells.get(names.indexOf("pattern")).strip(),
                  cells.get(names.indexOf("type")).strip()));
        }
      }
    } catch (UsageException | CsvParseException | IOException e) {
      throw new BadInputException(file + ", line " + line + ": " + e.getMessage(), e);
    }
    if (rules.isEmpty()) {
      throw new BadInputException(
          file + " has no rules. Each line is a pattern, a comma and a type.");
    }
    return List.copyOf(rules);
  }

  /** A cell for each name. Any separators too many belong to the pattern. */
  private static List<String> fit(List<String> fields, List<String> names, String separator) {
    List<String> cells = new ArrayList<>(fields);
    while (cells.size() < names.size()) {
      cells.add("");
    }
    int pattern = names.indexOf("pattern");
    while (cells.size() > names.size()) {
      cells.set(pattern, cells.get(pattern) + separator + cells.remove(pattern + 1));
    }
    return cells;
  }

  private static String textOf(Path file) {
    try {
      return Files.readString(file).replace("\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new BadInputException(file + " is not UTF-8. Save it as \"CSV UTF-8\".", e);
    } catch (IOException e) {
      throw Failures.reading(file, e);
    }
  }
}
