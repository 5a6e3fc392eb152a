package dev.kith.storage.read;

import dev.kith.storage.cell.BadRow;
import java.io.IOException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The comments and blank lines that open a text, and what they say about it. */
final class Preamble {
  private static final Pattern LINE = Pattern.compile("\\G\\x{feff}?([^\r\n]*+)(\r\n|\n|\r|\\z)");
  private static final Pattern SEPARATOR = Pattern.compile("\"?sep=([^\"#%])\"?");
  private static final Pattern KONECT = Pattern.compile("% *(a?sym|bip) +\\w+ *");
  private static final Pattern FOREIGN =
      Pattern.compile(
          "<\\?xml.*|<(graphml|gexf|html|!doctype).*|[\\[{]|\\[? *\\{ *\".*|\\*vertices.*|graph *\\[|(di)?graph .*\\{|version https://git-lfs.*",
          Pattern.CASE_INSENSITIVE);

  int lines;
  int comments;
  String lastComment = "";

  /** From Excel's {@code sep=;} line. */
  @Nullable Character separator;

  /** The name of a published format, which fixes the meaning of the columns. */
  @Nullable String format;

  /** The entries that a Matrix Market file promises, or -1. */
  long entries = -1;

  /** The lines that were taken, which are kept only for a list of people. */
  final StringBuilder skippedText = new StringBuilder();

  private final boolean keepsText;
  private boolean awaitsSize;

  Preamble(boolean keepsText) {
    this.keepsText = keepsText;
  }

  /** Takes the preamble off a text, whose first row is then wholly in sight. */
  void skip(TextBlocks blocks) throws IOException {
    while (true) {
      String text = blocks.peek();
      int limit = blocks.endsInSight() ? text.length() : TextBlocks.endOfLines(text);
      Matcher line = LINE.matcher(text).region(0, limit);
      while (line.find() && line.start() < limit) {
        if (!take(line.group(1).strip())) {
          blocks.skip(line.start(1));
          return;
        }
        lines++;
        if (keepsText) {
          skippedText.append(line.group(1)).append('\n');
        }
      }
      blocks.skip(limit);
      if (blocks.endsInSight()) {
        return;
      }
      if (limit == 0) {
        blocks.skip(text.startsWith("\ufeff") ? 1 : 0);
        return;
      }
    }
  }

  private boolean take(String line) {
    if (line.isEmpty()) {
      return true;
    }
    if (Dialect.isComment(line)) {
      takeComment(line);
      return true;
    }
    if (awaitsSize) {
      takeSize(line);
      return true;
    }
    if (FOREIGN.matcher(line).matches()) {
      throw BadRow.ambiguous(
          "this is not a table. Kith reads delimited text, Parquet, Matrix Market and adjacency lists.");
    }
    Matcher stated = SEPARATOR.matcher(line);
    if (stated.matches()) {
      separator = stated.group(1).charAt(0);
    }
    return stated.matches();
  }

  private void takeComment(String line) {
    String lower = line.toLowerCase(Locale.ROOT);
    comments++;
    boolean mayStateFormat = comments == 1 && !keepsText;
    if (mayStateFormat && lower.matches("%+ *matrixmarket.*")) {
      if (!lower.contains("coordinate") || lower.contains("complex")) {
        throw BadRow.ambiguous("only Matrix Market files of real coordinates are graphs.");
      }
      format = "Matrix Market";
      awaitsSize = true;
    } else if (mayStateFormat && KONECT.matcher(lower).matches()) {
      if (lower.contains("bip")) {
        throw BadRow.ambiguous(
            "this KONECT graph is bipartite, so one number stands for different things in its two columns.");
      }
      format = "KONECT";
    }
    lastComment = line.replaceFirst("^[#%]+ *", "");
  }

  private void takeSize(String line) {
    Matcher size = Pattern.compile("(\\d+)\\s+\\1\\s+(\\d{1,18})").matcher(line);
    if (!size.matches()) {
      throw BadRow.ambiguous(
          BadRow.quote(line) + " is not the size of a square matrix: rows, columns and entries.");
    }
    entries = Long.parseLong(size.group(2));
    awaitsSize = false;
  }
}
