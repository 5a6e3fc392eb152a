package dev.kith.report;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Numbers by series and category. NaN stands for a figure that is withheld.
 *
 * @param across what the categories are
 * @param typed which of the two are types, and so have their colours
 */
record Chart(String across, List<String> categories, List<Series> series, Unit unit, Typed typed) {
  enum Unit {
    /** From 0 to 1, shown as a percentage. */
    SHARE,
    /** From 0 to 1, shown to two decimals. */
    SCORE,
    COUNT,
    NUMBER,
    SECONDS
  }

  enum Typed {
    NEITHER,
    CATEGORIES,
    SERIES,
    BOTH
  }

  /** A value for each category. */
  record Series(String name, List<Double> values) {
    static Series of(String name, int categories, IntToDoubleFunction value) {
      return new Series(name, IntStream.range(0, categories).mapToDouble(value).boxed().toList());
    }
  }

  /** One series. */
  static Chart of(
      String across, List<String> categories, String name, Unit unit, IntToDoubleFunction value) {
    List<Series> series = List.of(Series.of(name, categories.size(), value));
    return new Chart(across, categories, series, unit, Typed.NEITHER);
  }

  /** One series, with a value for each type. */
  static Chart byType(List<String> types, String name, Unit unit, IntToDoubleFunction value) {
    List<Series> series = List.of(Series.of(name, types.size(), value));
    return new Chart("Type", types, series, unit, Typed.CATEGORIES);
  }
}
