package dev.kith.events;

import dev.kith.storage.Events;
import dev.kith.storage.api.BadInputException;
import it.unimi.dsi.fastutil.doubles.Double2IntMap;
import it.unimi.dsi.fastutil.doubles.Double2IntOpenHashMap;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The vocabulary of a model's events, and the zone in which it tells their days. A common amount is
 * a token of its own, for 52.00 says what 50.00 does not. Any other falls in a bucket by its sign,
 * its size and how round it is. Thread-safe.
 */
public final class Tokens {
  /** Months and days, the same in every year. */
  public static final int DATES = 366;

  /** Months and days of the Chinese calendar. A leap month repeats the one before it. */
  public static final int LUNAR_DAYS = 12 * 30;

  public static final int WEEKDAYS = 7;
  public static final int HOURS = 24;

  /** The token of an event without an amount. */
  public static final int MISSING = 0;

  private static final int EVENTS_SAMPLED = 2_000_000;
  private static final int COMMON_COUNT = 10;

  /** A bucket holds the amounts between two powers of 2, from 2^-7, which is about a cent. */
  private static final int LEAST_EXPONENT = -7;

  private static final int SIZES = 36;

  /** With a fraction, whole, or a multiple of ten. */
  private static final int ROUNDNESSES = 3;

  /** {@link #MISSING} and the buckets come before the exact amounts. */
  private static final int FIRST_EXACT = 1 + 2 * SIZES * ROUNDNESSES;

  /** What the workers' {@link Days} have worked out. */
  final Map<Integer, Integer> days = new ConcurrentHashMap<>();

  private final Saved saved;
  private final ZoneId zone;
  private final Double2IntMap exact = new Double2IntOpenHashMap();

  /**
   * What a model keeps.
   *
   * @param amounts those with a token of their own, ascending
   */
  public record Saved(String zone, List<Double> amounts) {}

  private Tokens(Saved saved) {
    this.saved = saved;
    zone = ZoneId.of(saved.zone());
    for (double amount : saved.amounts()) {
      exact.put(amount, FIRST_EXACT + exact.size());
    }
  }

  public static Tokens from(Saved saved) {
    return new Tokens(saved);
  }

  /**
   * Finds at most so many common amounts among evenly spaced events, each with at least that share
   * of them. It reads no label.
   */
  static Tokens of(Events events, double leastShare, int most) {
    Double2IntOpenHashMap counts = new Double2IntOpenHashMap();
    long stride = Math.max(1, Math.ceilDiv(events.size(), EVENTS_SAMPLED));
    for (long event = 0; event < events.size(); event += stride) {
      counts.addTo(events.amount(event), 1);
    }
    counts.remove(Double.NaN);
    double least = Math.max(COMMON_COUNT, leastShare * events.size() / stride);
    List<Double> common =
        counts.double2IntEntrySet().stream()
            .filter(entry -> entry.getIntValue() >= least)
            .sorted(
                Comparator.comparingInt(Double2IntMap.Entry::getIntValue)
                    .reversed()
                    .thenComparingDouble(Double2IntMap.Entry::getDoubleKey))
            .limit(most)
            .map(Double2IntMap.Entry::getDoubleKey)
            .sorted()
            .toList();
    return new Tokens(new Saved(events.zone().getId(), common));
  }

  public Saved saved() {
    return saved;
  }

  public ZoneId zone() {
    return zone;
  }

  /** Refuses a store without events, or with times that were read in another zone. */
  public Events requireFits(Events events) {
    if (events.isEmpty()) {
      throw new BadInputException(
          "The model needs events, but this graph has none. Give them with --events, or train a model on this graph.");
    }
    return events.in(zone);
  }

  /** How many tokens of amounts there are. */
  public int amounts() {
    return FIRST_EXACT + exact.size();
  }

  /** The token of any amount, seen before or not. */
  public int amount(double amount) {
    int token = exact.get(amount);
    return token != 0 ? token : bucket(amount);
  }

  /** The token that an amount would have if it were rare. */
  public static int bucket(double amount) {
    if (Double.isNaN(amount)) {
      return MISSING;
    }
    int size = Math.clamp(Math.getExponent(amount) - LEAST_EXPONENT, 0, SIZES - 1);
    int roundness = amount != Math.rint(amount) ? 0 : (long) amount % 10 != 0 ? 1 : 2;
    return 1 + ((amount < 0 ? SIZES : 0) + size) * ROUNDNESSES + roundness;
  }
}
