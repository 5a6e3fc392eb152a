package dev.kith.events;

import com.tyme.lunar.LunarDay;
import com.tyme.solar.SolarDay;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.time.Instant;
import java.time.LocalDate;
import java.time.zone.ZoneRules;
import java.util.Map;

/**
 * One worker's calendar: the offset, the date and the lunar day of each day since 1970 that it has
 * met.
 */
final class Days {
  static final int MILLIS = 86_400_000;

  private static final int LEAP_YEAR = 2000;
  private static final int UNKNOWN = Integer.MIN_VALUE;

  /** A lunar day takes astronomy, so the workers share what any of them has worked out. */
  private final Map<Integer, Integer> shared;

  private final ZoneRules rules;
  private final Int2IntMap known = new Int2IntOpenHashMap();

  /** By the day in UTC. A day on which the clocks change has none. */
  private final Int2IntMap offsets = new Int2IntOpenHashMap();

  Days(Tokens tokens) {
    shared = tokens.days;
    rules = tokens.zone().getRules();
    known.defaultReturnValue(UNKNOWN);
    offsets.defaultReturnValue(UNKNOWN);
  }

  /** The day since 1970 of a time in milliseconds. */
  static int of(long time) {
    return (int) Math.floorDiv(time, MILLIS);
  }

  /** An instant as the zone's clocks show it. */
  long local(long time) {
    int day = of(time);
    int offset = offsets.get(day);
    if (offset == UNKNOWN) {
      offset = offsetAt(time);
      if (offsetAt((long) day * MILLIS) == offsetAt((day + 1L) * MILLIS)) {
        offsets.put(day, offset);
      }
    }
    return time + offset;
  }

  private int offsetAt(long time) {
    return 1000 * rules.getOffset(Instant.ofEpochMilli(time)).getTotalSeconds();
  }

  /** From 0 for Monday. 1 January 1970 was a Thursday. */
  static int weekday(int day) {
    return Math.floorMod(day + 3, Tokens.WEEKDAYS);
  }

  /** The month and day, from 0 for 1 January. 29 February is 59, and 1 March is always 60. */
  int date(int day) {
    return both(day) / Tokens.LUNAR_DAYS;
  }

  /** 30 times the lunar month plus the day, both from 0: New Year is 0. */
  int lunarDay(int day) {
    return both(day) % Tokens.LUNAR_DAYS;
  }

  private int both(int day) {
    int both = known.get(day);
    if (both == UNKNOWN) {
      both = shared.computeIfAbsent(day, Days::workOut);
      known.put(day, both);
    }
    return both;
  }

  private static int workOut(int day) {
    LocalDate date = LocalDate.ofEpochDay(day);
    LunarDay lunar =
        SolarDay.fromYmd(date.getYear(), date.getMonthValue(), date.getDayOfMonth()).getLunarDay();
    int lunarDay = (Math.abs(lunar.getMonth()) - 1) * 30 + lunar.getDay() - 1;
    return (date.withYear(LEAP_YEAR).getDayOfYear() - 1) * Tokens.LUNAR_DAYS + lunarDay;
  }
}
