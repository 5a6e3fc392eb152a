package dev.kith.report;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/** Named ranges of numbers with round limits. The first and the last are open. */
final class Bands {
  private static final int MOST_EVEN = 7;
  private static final int MOST_GROWING = 18;

  /** Where each band but the first starts. */
  private final double[] limits;

  private final List<String> names;

  private Bands(double[] limits, List<String> names) {
    this.limits = limits;
    this.names = names;
  }

  /** For whole numbers from 1 to {@code most}: 1, 2, 3–4, 5–9, 10–19 and so on. */
  static Bands ofSizes(int most) {
    DoubleArrayList starts = DoubleArrayList.of(1, 2, 3);
    for (int rank = 2; starts.topDouble() <= most; rank++) {
      starts.add(round(rank));
    }
    List<String> names = new ArrayList<>();
    for (int band = 0; band + 1 < starts.size(); band++) {
      long first = (long) starts.getDouble(band);
      long last = (long) starts.getDouble(band + 1) - 1;
      names.add(Words.count(first) + (first == last ? "" : "–" + Words.count(last)));
    }
    return new Bands(starts.subList(1, starts.size() - 1).toDoubleArray(), names);
  }

  /** Bands that grow as 1, 2, 5, 10 do, for all but the outliers among sorted values. */
  static Bands growing(double[] sorted) {
    double[] positive = Arrays.stream(sorted).filter(value -> value > 0).toArray();
    if (positive.length == 0) {
      return between(new double[] {0}, Bands::span);
    }
    int last = rankBelow(high(positive));
    int first = Math.clamp(rankBelow(low(positive)) + 1L, last - MOST_GROWING, last);
    double[] limits = new double[last - first + 1];
    Arrays.setAll(limits, i -> round(first + i));
    return between(limits, Bands::span);
  }

  /** A few bands of one width, for all but the outliers among sorted values. */
  static Bands even(double[] sorted) {
    double low = low(sorted);
    double range = high(sorted) - low;
    boolean whole = Arrays.stream(sorted).allMatch(value -> value == Math.rint(value));
    double width = range == 0 ? 1 : round(rankBelow(range / MOST_EVEN) + 1);
    BigDecimal step = BigDecimal.valueOf(whole ? Math.max(1, width) : width);
    double first = Math.floor(low / step.doubleValue()) + 1;
    double last = Math.floor((low + range) / step.doubleValue());
    double[] limits = new double[(int) Math.max(1, last - first + 1)];
    Arrays.setAll(limits, i -> step.multiply(BigDecimal.valueOf(first + i)).doubleValue());
    return between(limits, whole ? (from, to) -> span(from, to - 1) : Bands::span);
  }

  private static Bands between(double[] limits, BiFunction<Double, Double, String> name) {
    List<String> names = new ArrayList<>(List.of("< " + Words.exact(limits[0])));
    for (int i = 1; i < limits.length; i++) {
      names.add(name.apply(limits[i - 1], limits[i]));
    }
    names.add(Words.exact(limits[limits.length - 1]) + "+");
    return new Bands(limits, names);
  }

  private static String span(double from, double to) {
    return Words.exact(from) + (from == to ? "" : (from < 0 ? " to " : "–") + Words.exact(to));
  }

  private static double low(double[] sorted) {
    return sorted[sorted.length / 100];
  }

  private static double high(double[] sorted) {
    return sorted[sorted.length - 1 - sorted.length / 100];
  }

  /** The series 1, 2, 5, 10, 20 from rank 0, and 0.5, 0.2 below it. */
  private static double round(int rank) {
    int place = Math.floorMod(rank, 3);
    return BigDecimal.valueOf((long) place * place + 1, -Math.floorDiv(rank, 3)).doubleValue();
  }

  /** The rank of the greatest round number that is at most this positive one. */
  private static int rankBelow(double value) {
    int rank = 3 * (int) Math.floor(Math.log10(value)) + 3;
    while (round(rank) > value) {
      rank--;
    }
    return rank;
  }

  List<String> names() {
    return names;
  }

  int of(double value) {
    // Adding 0 turns -0 into 0, which the search would put before it.
    int found = Arrays.binarySearch(limits, value + 0.0);
    return found >= 0 ? found + 1 : ~found;
  }
}
