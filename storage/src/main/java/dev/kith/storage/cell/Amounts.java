package dev.kith.storage.cell;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads amounts as decimals of up to 15 digits. Each of those has a double of its own, so 52, 52.00
 * and 52.000000000000007 are one amount, and 52.01 is another.
 */
public final class Amounts {
  private static final int DIGITS = 15;
  private static final MathContext ROUNDING = new MathContext(DIGITS);
  private static final double LARGEST = 1e30;
  private static final Pattern CURRENCY = Pattern.compile("[\\p{Sc}元]");

  private final Numbers numbers;

  /** The one currency sign that amounts may carry, or nothing. */
  private final String currency;

  /** Takes the currency sign from the first cell of a sample that has one. */
  public Amounts(Numbers numbers, List<String> sample) {
    this.numbers = numbers;
    currency =
        sample.stream()
            .flatMap(cell -> CURRENCY.matcher(cell).results())
            .map(MatchResult::group)
            .findFirst()
            .orElse("");
  }

  public static boolean isAmount(String text) {
    return Numbers.isNumber(signed(CURRENCY.matcher(text).replaceFirst("")));
  }

  public static double of(long integer) {
    return Math.abs((double) integer) < 1e15 ? (double) integer : round(new BigDecimal(integer));
  }

  public double parse(String text) {
    double value = numbers.parse(signed(currency.isEmpty() ? text : text.replace(currency, "")));
    if (!(Math.abs(value) <= LARGEST)) {
      throw new BadRow(
          BadRow.quote(text)
              + (Double.isNaN(value) && isAmount(text)
                  ? " is in another currency than the first rows. Bring all amounts to one."
                  : " is not an amount, which is a number within ±1e30 or nothing. To take another column, or none, use --amount-column."));
    }
    // Adding 0 turns -0 into 0.
    return (text.length() > DIGITS ? round(new BigDecimal(value)) : value) + 0.0;
  }

  private static double round(BigDecimal number) {
    return number.round(ROUNDING).doubleValue();
  }

  /** Accountants write a refund in brackets. */
  private static String signed(String text) {
    return text.startsWith("(") && text.endsWith(")")
        ? "-" + text.substring(1, text.length() - 1).strip()
        : text;
  }
}
