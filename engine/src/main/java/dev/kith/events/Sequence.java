package dev.kith.events;

import dev.kith.storage.Events;

/**
 * One worker's view of the latest events of one edge, as tokens. Its steps run from 0, the oldest,
 * to {@link #size}. It copies nothing, so a token costs only when it is asked for.
 */
public final class Sequence {
  private static final int HOUR = 3_600_000;

  private final Tokens tokens;
  private final Events events;
  private final Days days;
  private long first;
  private int size;
  private int total;
  private boolean lesser;

  /** The last time that was asked about, and the same on the zone's clocks. */
  private long time = Long.MIN_VALUE;

  private long localTime;

  public Sequence(Tokens tokens, Events events) {
    this.tokens = tokens;
    this.events = events;
    days = new Days(tokens);
  }

  /** Moves to the latest {@code limit} events of one of a person's arcs. */
  public void read(int person, long arc, int limit) {
    long edge = events.edge(person, arc);
    lesser = edge == arc;
    total = events.count(edge);
    size = Math.min(total, limit);
    first = events.first(edge) + total - size;
  }

  public int size() {
    return size;
  }

  /** How many events the edge has, beyond the limit too. */
  public int total() {
    return total;
  }

  /** Milliseconds since 1970. */
  public long time(int step) {
    return events.time(first + step);
  }

  /** The amount itself, or NaN. */
  public double value(int step) {
    return events.amount(first + step);
  }

  public int amount(int step) {
    return tokens.amount(value(step));
  }

  /** Whether the person was the source. */
  public boolean sent(int step) {
    return events.fromLesser(first + step) == lesser;
  }

  /** Whether a step after the first goes the other way than the one before it. */
  public boolean answers(int step) {
    return sent(step) != sent(step - 1);
  }

  /** Whether a step after the first has the amount of the one before it. */
  public boolean repeats(int step) {
    return value(step) == value(step - 1);
  }

  /** Days since 1970, in the zone. */
  public int day(int step) {
    return Days.of(localTime(step));
  }

  /** From 0 for Monday. */
  public int weekday(int step) {
    return Days.weekday(day(step));
  }

  public int hour(int step) {
    return Math.floorMod(localTime(step), Days.MILLIS) / HOUR;
  }

  private long localTime(int step) {
    if (time(step) != time) {
      time = time(step);
      localTime = days.local(time);
    }
    return localTime;
  }
}
