package dev.kith.storage.cell;

import java.util.Set;
import java.util.regex.Pattern;

/** The texts that do not stand for themselves in a delimited file unless they are quoted. */
public final class Cells {
  private static final Set<String> NULLS =
      Set.of(
          "\\N", "NULL", "null", "Null", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "None",
          "NaT");
  private static final int LONGEST_NULL = 4;
  private static final Pattern ERROR =
      Pattern.compile("#(N/A\\b|NAME\\?|(DIV/0|REF|VALUE|NUM|NULL|SPILL)!)");

  private Cells() {}

  /** Whether this is how some program writes a missing value. */
  public static boolean isNull(String text) {
    return text.length() <= LONGEST_NULL && NULLS.contains(text);
  }

  /** Whether a text begins with what a spreadsheet shows for a formula that failed. */
  public static boolean isSpreadsheetError(String text) {
    return text.startsWith("#") && ERROR.matcher(text).lookingAt();
  }

  /** Whether reading takes this off the ends of an unquoted field. */
  public static boolean isSpace(char c) {
    return c <= ' ' || (c >= 0xa0 && (Character.isSpaceChar(c) || c == 0xfeff || c == 0x200b));
  }

  /** Whether a text that is not empty would be misread without quotes, whatever the separator. */
  public static boolean needsQuotes(String text) {
    char first = text.charAt(0);
    return first == '#'
        || first == '%'
        || isSpace(first)
        || isSpace(text.charAt(text.length() - 1))
        || isNull(text)
        || text.chars().anyMatch(c -> c < ' ' || c == '"' || c == ';');
  }

  /** A quick test of UTF-8 that passes only texts which need neither quotes nor an apostrophe. */
  public static boolean isPlain(byte[] utf8, int offset, int length) {
    int end = offset + length;
    for (int i = offset; i < end; i++) {
      int c = utf8[i];
      if ((c >= 0 && c < ' ')
          || c == '"'
          || c == ','
          || c == ';'
          || c == '('
          || c == '['
          || c == '{'
          || c == '|'
          || c == '!') {
        return false;
      }
    }
    int first = utf8[offset];
    boolean mayBeNull =
        length <= LONGEST_NULL && (first == 'N' || first == 'n' || first == '\\' || first == '<');
    return first > '\'' && first != '=' && utf8[end - 1] > ' ' && !mayBeNull;
  }
}
