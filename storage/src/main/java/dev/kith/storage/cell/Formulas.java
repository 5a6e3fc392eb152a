package dev.kith.storage.cell;

/**
 * Keeps spreadsheets from running people's text. A cell that would run is written behind an
 * apostrophe, which reading takes off again. So does one that already has apostrophes before such
 * text, which makes the round trip exact.
 */
public final class Formulas {
  private Formulas() {}

  public static boolean needsGuard(String text) {
    int start = 0;
    while (start < text.length() && (text.charAt(start) == '\'' || text.charAt(start) <= ' ')) {
      start++;
    }
    if (start == text.length()) {
      return false;
    }
    char first = text.charAt(start);
    return first == '='
        || ((first == '+' || first == '-' || first == '@')
            && text.chars().anyMatch(c -> "([{|!".indexOf(c) >= 0));
  }

  public static String unguard(String text) {
    return text.startsWith("'") && needsGuard(text) ? text.substring(1) : text;
  }
}
