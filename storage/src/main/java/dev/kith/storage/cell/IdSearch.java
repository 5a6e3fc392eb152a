package dev.kith.storage.cell;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds ids inside a text. Both are case-folded and split into tokens of letters and digits, and an
 * id matches a run of whole tokens: {@code ann} occurs in {@code Ann's} but not in {@code joanna}.
 * Each run is looked up by its search key, so the set of ids may consist of digests. Thread-safe if
 * the predicate is.
 *
 * @param hasKey whether a {@linkplain #toSearchKey search key} is that of an id in the set
 * @param maxTokenCount the maximum {@linkplain #countTokens token count} of those keys
 */
public record IdSearch(Predicate<String> hasKey, int maxTokenCount) {
  /** Longer ids match by this many tokens, which bounds the lookups for each token of a text. */
  private static final int MAX_KEY_TOKENS = 32;

  /** A number with fewer digits is as likely to be an age, a count or a postal code as an id. */
  private static final int MIN_DISTINCTIVE_DIGITS = 7;

  private static final String LIST_DELIMITERS = ";,|<>()[]{}\u0001";

  /** These also occur inside names, so they delimit only distinctive ids and lists of integers. */
  private static final String WEAK_DELIMITERS = " :/&";

  private static final Pattern INTEGER_LIST = Pattern.compile("\\d[\\d /&]*");
  private static final Pattern NON_DIGIT = Pattern.compile("\\D");
  private static final String QUOTES = "\"'";
  private static final Pattern LINE_BREAK_OR_TAB = Pattern.compile("[\t\r\n]");

  /** Whether the run of tokens in {@code [start, end)} of a folded text counts as a match. */
  private interface RunFilter {
    boolean accepts(String text, int start, int end, String key);
  }

  /**
   * Removes what exports change in an id: letter case, spacing, surrounding quotes, a final {@code
   * .0}, and a number's leading {@code +} and zeros. Ids with equal results have equal search keys.
   */
  public static String normalizeId(String id) {
    int start = 0;
    int end = id.length();
    while (start < end - 1 && QUOTES.indexOf(id.charAt(start)) >= 0) {
      start++;
    }
    while (start < end - 1 && QUOTES.indexOf(id.charAt(end - 1)) >= 0) {
      end--;
    }
    return stripLeadingZeros(Spellings.fold(id.substring(start, end)));
  }

  /** An id's tokens joined by spaces, after any {@code #} or {@code %} that precedes the first. */
  public static String toSearchKey(String id) {
    String text = normalizeId(id);
    IntArrayList bounds = findTokenBounds(text);
    if (bounds.isEmpty()) {
      return text;
    }
    StringBuilder key = new StringBuilder(getSigil(text, bounds.getInt(0)));
    for (int token = 0; token < Math.min(bounds.size() / 2, MAX_KEY_TOKENS); token++) {
      key.append(token == 0 ? "" : " ").append(getToken(text, bounds, token));
    }
    return key.toString();
  }

  public static int countTokens(String searchKey) {
    return 1 + (int) searchKey.chars().filter(c -> c == ' ').count();
  }

  /** Whether an id is unlikely to occur by chance, as an address or {@code user-17} is. */
  public static boolean isDistinctive(String id) {
    return id.chars().noneMatch(Character::isWhitespace)
        && id.chars().anyMatch(c -> c == '@' || Character.isDigit(c))
        && !isShortNumber(id);
  }

  private static boolean isShortNumber(String text) {
    long digitCount = text.chars().filter(Character::isDigit).count();
    return digitCount > 0
        && digitCount < MIN_DISTINCTIVE_DIGITS
        && text.chars().noneMatch(Character::isLetter);
  }

  /** Whether any id occurs in {@code text}, short numbers included. */
  public boolean containsAnyId(String text) {
    return findKey(text, (_, _, _, _) -> true) != null;
  }

  /**
   * Whether an id other than a short number occurs in a free-form value. A number must match whole,
   * so that its decimals are not taken for an id.
   */
  public boolean containsIdInValue(String text) {
    if (Numbers.isNumber(text)) {
      String key = toSearchKey(text);
      return !isShortNumber(key) && hasKey.test(key);
    }
    return findKey(text, (_, _, _, key) -> !isShortNumber(key)) != null;
  }

  /** Whether a {@linkplain #isDistinctive distinctive} id occurs in {@code text}. */
  public boolean containsDistinctiveId(String text) {
    return findKey(text, (folded, start, end, _) -> isDistinctive(folded.substring(start, end)))
        != null;
  }

  /**
   * The search key of an id that is one of several items in a cell, as in {@code a@x; b@x} or
   * {@code Name <a@x>}; or null. The id {@code ann} is no item of {@code ann-marie} or {@code ann
   * lee}, which are other ids.
   */
  public @Nullable String findListItem(String cell) {
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (Cells.isSpace(c) || isDelimiter(c, /* distinctive= */ true)) {
        Pattern separator = INTEGER_LIST.matcher(cell).matches() ? NON_DIGIT : LINE_BREAK_OR_TAB;
        return findKey(separator.matcher(cell).replaceAll(";"), IdSearch::isListItem);
      }
    }
    return null;
  }

  private static boolean isListItem(String text, int start, int end, String key) {
    boolean distinctive = isDistinctive(text.substring(start, end));
    int before = findDelimiter(text, start - 1, -1, distinctive);
    int after = findDelimiter(text, end, 1, distinctive);
    boolean atStart = before < 0;
    boolean atEnd = after == text.length();
    return !(atStart && atEnd)
        && (atStart || isDelimiter(text.charAt(before), distinctive))
        && (atEnd || isDelimiter(text.charAt(after), distinctive));
  }

  /** The index of the first delimiter or other non-padding character in one direction. */
  private static int findDelimiter(String text, int from, int step, boolean distinctive) {
    int index = from;
    while (index >= 0
        && index < text.length()
        && !isDelimiter(text.charAt(index), distinctive)
        && (" \"'".indexOf(text.charAt(index)) >= 0
            || (step < 0 && "#%+@".indexOf(text.charAt(index)) >= 0 && index == from))) {
      index += step;
    }
    return index;
  }

  private static boolean isDelimiter(char c, boolean distinctive) {
    return LIST_DELIMITERS.indexOf(c) >= 0 || (distinctive && WEAK_DELIMITERS.indexOf(c) >= 0);
  }

  private @Nullable String findKey(String original, RunFilter filter) {
    String text = Spellings.fold(original);
    IntArrayList bounds = findTokenBounds(text);
    int tokenCount = bounds.size() / 2;
    if (tokenCount == 0) {
      return filter.accepts(text, 0, text.length(), text) && hasKey.test(text) ? text : null;
    }
    for (int first = 0; first < tokenCount; first++) {
      int start = bounds.getInt(2 * first);
      String sigil = getSigil(text, start);
      String key = "";
      for (int last = first; last < Math.min(tokenCount, first + maxTokenCount); last++) {
        key =
            last == first ? getToken(text, bounds, last) : key + ' ' + getToken(text, bounds, last);
        String match =
            hasKey.test(key)
                ? key
                : !sigil.isEmpty() && hasKey.test(sigil + key) ? sigil + key : null;
        if (match != null && filter.accepts(text, start, bounds.getInt(2 * last + 1), match)) {
          return match;
        }
      }
    }
    return null;
  }

  /** The start and the end of each token. In scripts without spaces, each character is a token. */
  private static IntArrayList findTokenBounds(String text) {
    IntArrayList bounds = new IntArrayList();
    boolean inToken = false;
    for (int index = 0, next; index < text.length(); index = next) {
      int c = text.codePointAt(index);
      next = index + Character.charCount(c);
      boolean standalone = c > 0x7f && isStandalone(c);
      boolean alphanumeric = !standalone && (Character.isAlphabetic(c) || Character.isDigit(c));
      if (alphanumeric && inToken) {
        bounds.set(bounds.size() - 1, next);
      } else if (alphanumeric || standalone) {
        bounds.add(index);
        bounds.add(next);
      }
      inToken = alphanumeric;
    }
    return bounds;
  }

  private static boolean isStandalone(int codePoint) {
    return switch (Character.UnicodeScript.of(codePoint)) {
      case HAN, HIRAGANA, KATAKANA, HANGUL, THAI, LAO, KHMER, MYANMAR -> true;
      default -> Character.getType(codePoint) == Character.OTHER_SYMBOL;
    };
  }

  private static String getToken(String text, IntArrayList bounds, int token) {
    return stripLeadingZeros(
        text.substring(bounds.getInt(2 * token), bounds.getInt(2 * token + 1)));
  }

  private static String getSigil(String text, int tokenStart) {
    return tokenStart > 0 && "#%".indexOf(text.charAt(tokenStart - 1)) >= 0
        ? text.substring(tokenStart - 1, tokenStart)
        : "";
  }

  private static String stripLeadingZeros(String text) {
    int start = 0;
    while (start < text.length() - 1 && (text.charAt(start) == '+' || text.charAt(start) == '0')) {
      start++;
    }
    return start > 0 && text.chars().skip(start).allMatch(Character::isDigit)
        ? text.substring(start)
        : text;
  }
}
