package dev.kith.report;

import dev.kith.storage.Attribute;
import it.unimi.dsi.fastutil.doubles.Double2IntOpenHashMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * People sorted by one attribute into a few large groups. A value that few have is never named.
 *
 * @param ofPerson gives a place in {@code names}, or -1 if the person's value is unknown
 */
record Cohorts(String attribute, List<String> names, IntUnaryOperator ofPerson) {
  private static final int PEOPLE_SAMPLED = 20_000;
  private static final int MOST_VALUES = 7;
  private static final double LEAST_SHARE = 0.02;

  /** Empty if the attribute makes no such groups, as names and addresses do not. */
  static Optional<Cohorts> of(Attribute attribute, int people) {
    IntToDoubleFunction value =
        switch (attribute) {
          case Attribute.Numeric numeric -> numeric::value;
          case Attribute.Text text ->
              person -> text.code(person) < 0 ? Double.NaN : text.code(person);
        };
    int sampled = Math.min(people, PEOPLE_SAMPLED);
    double[] known =
        IntStream.range(0, sampled)
            .mapToDouble(i -> value.applyAsDouble((int) ((long) i * people / sampled)))
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    Double2IntOpenHashMap holders = new Double2IntOpenHashMap();
    Arrays.stream(known).forEach(held -> holders.addTo(held, 1));
    if (attribute instanceof Attribute.Numeric && holders.size() > MOST_VALUES) {
      return known.length < 2 * Crosstab.FEWEST
          ? Optional.empty()
          : Optional.of(banded(attribute.name(), value, Bands.even(known)));
    }
    double[] common = commonest(holders, Math.max(Crosstab.FEWEST, LEAST_SHARE * known.length));
    DoubleFunction<String> name =
        attribute instanceof Attribute.Text text
            ? code -> text.values().get((int) code)
            : number -> Words.exact(Double.parseDouble(Float.toString((float) number)));
    Stream<String> rest = holders.size() > common.length ? Stream.of("(others)") : Stream.empty();
    List<String> names = Stream.concat(Arrays.stream(common).mapToObj(name), rest).toList();
    return common.length < 2
        ? Optional.empty()
        : Optional.of(
            new Cohorts(
                attribute.name(),
                names,
                person -> place(value.applyAsDouble(person), common, names.size())));
  }

  private static Cohorts banded(String attribute, IntToDoubleFunction value, Bands bands) {
    return new Cohorts(
        attribute,
        bands.names(),
        person -> {
          // A float such as 0.7 lies just below the limit of that name.
          float held = (float) value.applyAsDouble(person);
          return Float.isNaN(held) ? -1 : bands.of(held + Math.ulp(held) / 2.0);
        });
  }

  /** Ascending. */
  private static double[] commonest(Double2IntOpenHashMap holders, double least) {
    return holders
        .keySet()
        .doubleStream()
        .filter(held -> holders.get(held) >= least)
        .sorted()
        .boxed()
        .sorted(Comparator.comparingInt(held -> -holders.get(held.doubleValue())))
        .limit(MOST_VALUES)
        .mapToDouble(held -> held)
        .sorted()
        .toArray();
  }

  private static int place(double value, double[] common, int names) {
    int found = Arrays.binarySearch(common, value);
    return found >= 0 ? found : Double.isNaN(value) || names == common.length ? -1 : common.length;
  }
}
