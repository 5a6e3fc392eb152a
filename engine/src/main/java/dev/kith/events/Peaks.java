package dev.kith.events;

import dev.kith.storage.Events;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the special days of a log among evenly spaced events. It reads no label. */
final class Peaks {
  private static final int EVENTS_SAMPLED = 500_000;
  private static final int MOST_DAYS = 64;
  private static final int AMOUNTS_OF_A_DAY = 6;

  /** A peak has so many times the usual count, and lies so many Poisson deviations above it. */
  private static final double LEAST_LIFT = 2;

  private static final double LEAST_DEVIATIONS = 5;

  /** The usual count is a median over so many days, or weeks, on either side. */
  private static final int REACH = 7;

  private final Events events;
  private final Tokens tokens;
  private final Days days;
  private final long stride;
  private final int firstDay;
  private final int lastDay;
  private final Int2IntOpenHashMap counts = new Int2IntOpenHashMap();

  private Peaks(Events events, Tokens tokens) {
    this.events = events;
    this.tokens = tokens;
    days = new Days(tokens);
    stride = Math.ceilDiv(events.size(), EVENTS_SAMPLED);
    firstDay = dayAt(events.earliest());
    lastDay = dayAt(events.latest());
  }

  /** The busiest of them, in order of time. */
  static List<SpecialDay> of(Events events, Tokens tokens) {
    return new Peaks(events, tokens).find();
  }

  private List<SpecialDay> find() {
    for (long event = 0; event < events.size(); event += stride) {
      counts.addTo(dayAt(events.time(event)), 1);
    }
    Int2ObjectMap<Int2IntOpenHashMap> amounts = new Int2ObjectOpenHashMap<>();
    byCount(counts)
        .filter(this::standsOut)
        .limit(MOST_DAYS)
        .forEach(day -> amounts.put(day, new Int2IntOpenHashMap()));
    for (long event = 0; !amounts.isEmpty() && event < events.size(); event += stride) {
      Int2IntOpenHashMap ofDay = amounts.get(dayAt(events.time(event)));
      if (ofDay != null) {
        ofDay.addTo(tokens.amount(events.amount(event)), 1);
      }
    }
    return amounts.int2ObjectEntrySet().stream()
        .map(day ->
            new SpecialDay(
                day.getIntKey(),
                counts.get(day.getIntKey()),
                byCount(day.getValue()).limit(AMOUNTS_OF_A_DAY).boxed().toList()))
        .sorted(Comparator.comparingInt(SpecialDay::day))
        .toList();
  }

  private int dayAt(long time) {
    return Days.of(days.local(time));
  }

  /** The keys, commonest first. */
  static IntStream byCount(Int2IntMap counts) {
    return counts.int2IntEntrySet().stream()
        .sorted(
            Comparator.comparingInt(Int2IntMap.Entry::getIntValue)
                .reversed()
                .thenComparingInt(Int2IntMap.Entry::getIntKey))
        .mapToInt(Int2IntMap.Entry::getIntKey);
  }

  /** The weeks keep every Saturday from being special, and the days a busy season. */
  private boolean standsOut(int day) {
    double usual = Math.max(medianAround(day, 1), medianAround(day, Tokens.WEEKDAYS));
    double count = counts.get(day);
    return count >= LEAST_LIFT * usual && count >= usual + LEAST_DEVIATIONS * Math.sqrt(usual + 1);
  }

  /** The lower median over the log's other days, or the day's own count if there is none. */
  private int medianAround(int day, int step) {
    int[] near =
        IntStream.rangeClosed(-REACH, REACH)
            .map(i -> day + i * step)
            .filter(other -> other != day && other >= firstDay && other <= lastDay)
            .map(counts)
            .sorted()
            .toArray();
    return near.length == 0 ? counts.get(day) : near[(near.length - 1) / 2];
  }
}
