package dev.kith.storage.cell;

import java.text.Normalizer;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The spellings of one category, which differ only in letter case, spacing, Unicode form, a final
 * full stop, or the .0 that pandas gives whole numbers.
 */
public final class Spellings {
  private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}\\x{feff}\\x{200b}]+");

  private static final Pattern WHOLE_FLOAT = Pattern.compile("-?\\d+\\.00?");

  private final Map<String, Long> counts = new TreeMap<>();

  /** What all spellings of a category have in common. */
  public static String fold(String text) {
    String folded =
        isSimple(text)
            ? whole(text).toLowerCase(Locale.ROOT)
            : tidy(Normalizer.normalize(text, Normalizer.Form.NFKC))
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
    return folded.length() > 1 && folded.endsWith(".")
        ? folded.substring(0, folded.length() - 1)
        : folded;
  }

  /** A spelling without spaces at its ends, with single ones inside, and with 1 for 1.0. */
  public static String tidy(String text) {
    return whole(
        isSimple(text)
            ? text
            : SPACES
                .matcher(Normalizer.normalize(text, Normalizer.Form.NFC))
                .replaceAll(" ")
                .strip());
  }

  private static String whole(String text) {
    return text.endsWith("0") && WHOLE_FLOAT.matcher(text).matches()
        ? text.substring(0, text.indexOf('.'))
        : text;
  }

  private static boolean isSimple(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) <= ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }

  /** Counts uses of one spelling. */
  public void add(String spelling, long times) {
    counts.merge(tidy(spelling), times, Long::sum);
  }

  /** The spelling that was used most, and of several such the first in alphabetical order. */
  public String commonest() {
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
}
