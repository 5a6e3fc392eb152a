package dev.kith.report;

import java.math.BigDecimal;
import java.util.Locale;

/** Numbers as they stand in a page's sentences and labels. */
final class Words {
  private static final double LARGEST_PLAIN = 1e12;

  private Words() {}

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  static String count(long count, String one, String many) {
    return count(count) + " " + (count == 1 ? one : many);
  }

  static String percent(double share) {
    return share > 0 && share < 0.0005
        ? "under 0.1%"
        : String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  static String score(double score) {
    return String.format(Locale.ROOT, "%.2f", score);
  }

  /** With all its digits, and no more. */
  static String exact(double value) {
    BigDecimal decimal = BigDecimal.valueOf(value).stripTrailingZeros();
    return Math.abs(value) < LARGEST_PLAIN ? decimal.toPlainString() : decimal.toString();
  }
}
