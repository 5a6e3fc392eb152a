package dev.kith.storage.read;

import dev.kith.storage.cell.Cells;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The texts in a list of people that the reader takes for comments, titles or a header, or splits
 * into fields, but that may be ids, as {@code #dee} and {@code user} may. Only the graph can tell,
 * so the caller looks them up. Thread-safe.
 */
final class CandidateIds {
  private static final Pattern FIRST_SEPARATOR = Pattern.compile("[,;|\t\u0001]|\\s[#%]");

  private final Set<String> ids = ConcurrentHashMap.newKeySet();

  Set<String> getIds() {
    return ids;
  }

  /** Adds the candidates in lines above the data, or in a block of a file with this layout. */
  void addLines(String text, long firstDataLine, Dialect dialect, @Nullable Layout layout) {
    long lineNumber = 1;
    for (String rawLine : (Iterable<String>) text.lines()::iterator) {
      String line = stripSpaces(rawLine);
      boolean comment = Dialect.isComment(line);
      if (lineNumber++ < firstDataLine || comment) {
        addSkippedLine(line, dialect, layout, comment);
      } else if (layout != null && !layout.hasNames() && line.indexOf(dialect.separator()) >= 0) {
        add(line);
      }
    }
  }

  private void addSkippedLine(
      String line, Dialect dialect, @Nullable Layout layout, boolean comment) {
    add(line);
    if (comment) {
      add(stripSpaces(FIRST_SEPARATOR.split(line, 2)[0]));
    }
    // The prefix keeps the parser from skipping a comment again.
    String prefix = comment ? "_" : "";
    int idColumn = layout == null ? 0 : layout.source();
    for (Row row : Sample.of(dialect, Lines.of(prefix + line), 1).rows()) {
      // pandas writes the header ",0" above an unnamed column.
      if (comment || !(row.isEmpty(0) && row.isInteger(idColumn))) {
        add(row.text(idColumn).substring(idColumn == 0 ? prefix.length() : 0));
      }
    }
  }

  void add(String id) {
    if (!id.isEmpty() && id.length() <= Limits.ID_CHARS) {
      ids.add(id);
    }
  }

  private static String stripSpaces(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && Cells.isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && Cells.isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }
}
