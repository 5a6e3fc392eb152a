package dev.kith.storage.cell;

import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Reads numbers with a decimal point or comma, and with or without thousands marks. Only a number
 * such as {@code 1,234} depends on what the rest of its file shows.
 */
public final class Numbers {
  private static final char UNKNOWN = '?';
  private static final Pattern EITHER = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern WITH_POINT = form("\\.", ",");
  private static final Pattern WITH_COMMA = form(",", "\\.");

  private final char mark;

  private Numbers(char mark) {
    this.mark = mark;
  }

  private static Pattern form(String mark, String thousands) {
    String grouped = "[1-9]\\d{0,2}([ '’" + thousands + "]\\d{3}){1,9}";
    return Pattern.compile(
        "[-+]?((" + grouped + "|\\d+)(" + mark + "\\d*)?|" + mark + "\\d+)([eE][-+]?\\d{1,3})?");
  }

  /** Numbers whose decimal mark is known. */
  public static Numbers withMark(char mark) {
    return new Numbers(mark);
  }

  /**
   * Takes the decimal mark from cells of a file. Where commas are not to be expected, a point is
   * one.
   */
  public static Numbers like(List<String> cells, boolean commasAreLikely) {
    boolean point = false;
    boolean comma = false;
    for (String cell : cells) {
      if (cell.indexOf('.') >= 0 || cell.indexOf(',') >= 0) {
        boolean fitsPoint = WITH_POINT.matcher(cell).matches();
        boolean fitsComma = WITH_COMMA.matcher(cell).matches();
        point |= fitsPoint && !fitsComma;
        comma |= fitsComma && !fitsPoint;
      }
    }
    if (point != comma) {
      return new Numbers(point ? '.' : ',');
    }
    return new Numbers(commasAreLikely || comma ? UNKNOWN : ' ');
  }

  /** Whether this is a number under either convention. */
  public static boolean isNumber(String text) {
    String clean = clean(text);
    return isPlain(clean)
        || (mayBeNumber(clean)
            && (WITH_POINT.matcher(clean).matches() || WITH_COMMA.matcher(clean).matches()));
  }

  /** The value, or NaN if the text is no number. */
  public double parse(String text) {
    String clean = clean(text);
    boolean pointIsDecimal = mark == '.' || mark == ' ';
    if (pointIsDecimal && isPlain(clean)) {
      return Double.parseDouble(clean);
    }
    if (!mayBeNumber(clean)) {
      return Double.NaN;
    }
    boolean either = EITHER.matcher(clean).matches();
    if (either && mark != '.' && mark != ',') {
      throw BadRow.ambiguous(
          BadRow.quote(text)
              + " may have a decimal mark or a thousands mark. Say which with --decimal point or --decimal comma.");
    }
    if (either ? mark == '.' : WITH_POINT.matcher(clean).matches()) {
      return Double.parseDouble(without(clean, ','));
    }
    return WITH_COMMA.matcher(clean).matches()
        ? Double.parseDouble(without(clean, '.').replace(',', '.'))
        : Double.NaN;
  }

  private static String without(String number, char thousands) {
    return number
        .replace(String.valueOf(thousands), "")
        .replace(" ", "")
        .replace("'", "")
        .replace("’", "");
  }

  /** Brings full-width digits, fixed spaces and the minus sign down to ASCII. */
  private static String clean(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > '~') {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).replace('−', '-').strip();
      }
    }
    return text.strip();
  }

  private static boolean mayBeNumber(String text) {
    return !text.isEmpty() && text.length() < 400 && text.charAt(0) >= '+' && text.charAt(0) <= '9';
  }

  /** Digits, with at most one point and a leading minus. */
  private static boolean isPlain(String text) {
    int digits = 0;
    int points = 0;
    for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '.') {
        points++;
      } else if (c >= '0' && c <= '9') {
        digits++;
      } else {
        return false;
      }
    }
    return digits > 0 && points <= 1;
  }
}
