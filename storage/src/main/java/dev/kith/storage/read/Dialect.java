package dev.kith.storage.read;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Cells;
import java.io.IOException;
import java.io.StringReader;
import java.util.Iterator;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/**
 * How a text divides into fields.
 *
 * @param separator a space stands for any run of spaces and tabs
 */
record Dialect(char separator) {
  static final Dialect SPACES = new Dialect(' ');

  private static final Pattern COMMENT_QUOTES_OR_TAB =
      Pattern.compile("(?m)^#[^\r\n]*|(?<![^\\s\"])\"[^\"]*+\"|\t");

  /**
   * Whether a line, or its first field, starts a comment. Neither #N/A nor an escape such as %20
   * does.
   */
  static boolean isComment(String start) {
    return (start.startsWith("#") && !Cells.isSpreadsheetError(start))
        || (start.startsWith("%") && !start.matches("(?s)%[0-9A-F]{2}.*"));
  }

  String description() {
    return switch (separator) {
      case ',' -> "comma-separated";
      case '\t' -> "tab-separated";
      case ';' -> "semicolon-separated";
      case '|' -> "bar-separated";
      case '\u0001' -> "control-A-separated";
      case ' ' -> "space-separated";
      default -> "separated by " + BadRow.quote(String.valueOf(separator));
    };
  }

  /** The position after the last whole row, or 0. A line end within quotes ends no row. */
  int endOfRows(String text) {
    int limit = TextBlocks.endOfLines(text);

    int end = 0;
    boolean fieldStart = true;
    for (int i = 0; i < limit; i++) {
      char c = text.charAt(i);
      if (c == '\n' || c == '\r') {
        end = i + 1;
        fieldStart = true;
      } else if (c == '#' && i == end) {
        while (text.charAt(i + 1) != '\n' && text.charAt(i + 1) != '\r') {
          i++;
        }
      } else if (c == '"' && fieldStart) {
        // The field stays at its start, so that the second of two quotes opens it again.
        i = text.indexOf('"', i + 1);
        if (i < 0) {
          break;
        }
      } else {
        fieldStart =
            c == separator || ((c == ' ' || c == '\t') && (fieldStart || separator == ' '));
      }
    }
    return end;
  }

  /**
   * Fills {@code row} with each row of a block in turn, leaving out comments and blank rows, for as
   * long as {@code more} returns true. The row's line is left at the one after the block.
   *
   * @return the number of comments
   */
  int parse(Lines block, Row row, BooleanSupplier more) {
    Fields fields = new Fields(row, separator);
    if (block.plain) {
      split(block.chars, fields, more);
    } else {
      parse(block.text(), fields, more);
    }
    return fields.comments;
  }

  private static void split(char[] text, Fields fields, BooleanSupplier more) {
    int at = 0;
    long line = 1;
    boolean wanted = true;
    while (wanted && at < text.length) {
      at = fields.split(text, at, line++);
      wanted = !fields.isData() || more.getAsBoolean();
    }
    // A piece of a long adjacency list has no line end, and the next block goes on with its line.
    fields.beginRecord(at > 0 && text[at - 1] != '\n' && text[at - 1] != '\r' ? line - 1 : line);
  }

  private void parse(String block, Fields fields, BooleanSupplier more) {
    String text = separator == ' ' ? withoutBareTabs(block) : block;
    try (CsvReader<Row> reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .commentStrategy(CommentStrategy.SKIP)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .trimWhitespacesAroundQuotes(hasPaddedQuotes(text))
            .build(fields, new StringReader(withDoubledQuotes(text)))) {
      Iterator<Row> rows = reader.iterator();
      for (boolean wanted = true; wanted && rows.hasNext(); ) {
        rows.next();
        wanted = !fields.isData() || more.getAsBoolean();
      }
    } catch (CsvParseException | IOException _) {
      throw BadRow.ambiguous(
          "a quoted field is never closed, or has text after its closing quote. A quote within quotes must be doubled.");
    }
  }

  private static String withoutBareTabs(String text) {
    return text.indexOf('\t') < 0
        ? text
        : COMMENT_QUOTES_OR_TAB
            .matcher(text)
            .replaceAll(found -> found.group().equals("\t") ? " " : "$0");
  }

  /** Spaces and tabs around quotes need the library's slower parser. */
  private boolean hasPaddedQuotes(String text) {
    return separator != ' '
        && (touchesQuote(text, ' ') || (separator != '\t' && touchesQuote(text, '\t')));
  }

  private static boolean touchesQuote(String text, char padding) {
    return text.contains(padding + "\"") || text.contains("\"" + padding);
  }

  /** Spark escapes a quote with a backslash, which shows where no doubled quote could stand. */
  private String withDoubledQuotes(String text) {
    boolean escaped =
        text.contains("\\\"")
            && Pattern.compile(
                    "(?:^|["
                        + Pattern.quote(String.valueOf(separator))
                        + "\r\n])\"[^\"\r\n]*+(?<=\\\\)\"[^\"\r\n"
                        + Pattern.quote(String.valueOf(separator))
                        + "]")
                .matcher(text)
                .find();
    return escaped
        ? text.replace("\\\\", TextBlocks.UNDECODABLE)
            .replace("\\\"", "\"\"")
            .replace(TextBlocks.UNDECODABLE, "\\")
        : text;
  }
}
