package dev.kith.events;

import dev.kith.storage.Events;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.BitSet;
import java.util.List;

/**
 * A store's events as a model reads them. Each of the store's special days stands for the one of
 * the model's that it repeats, if any. Thread-safe.
 */
public final class Log {
  /** The occasion of a day that is not special. Those of the model's days follow it. */
  static final int ORDINARY = 0;

  /** The occasion of a special day that the model does not know. */
  static final int UNKNOWN = -1;

  /**
   * The networks have learnt what it means to be silent on a special day, so they mistake a log in
   * which many of those days never come.
   */
  private static final double LEAST_RECURRING = 0.6;

  private final Events events;
  private final Tokens tokens;
  private final List<SpecialDay> known;
  private final Int2IntMap occasions = new Int2IntOpenHashMap();
  private final BitSet recurring = new BitSet();

  /** Refuses events that are missing, or were read in another zone. */
  public Log(Lexicon lexicon, Events stored) {
    tokens = Tokens.from(lexicon.tokens());
    events = tokens.requireFits(stored);
    known = lexicon.specialDays();
    if (!known.isEmpty()) {
      Days days = new Days(tokens);
      for (SpecialDay day : Peaks.of(events, tokens)) {
        match(day, days);
      }
    }
  }

  private void match(SpecialDay day, Days days) {
    int best = UNKNOWN;
    int most = 1;
    for (int i = 0; i < known.size(); i++) {
      int likeness = day.likeness(known.get(i), days);
      // A festival that the model met in several years recurs for all of them.
      recurring.set(i, recurring.get(i) || likeness > 0);
      if (likeness >= most) {
        best = ORDINARY + 1 + i;
        most = likeness;
      }
    }
    occasions.put(day.day(), best);
  }

  public Sequence newSequence() {
    return new Sequence(tokens, events);
  }

  /** Whether the model has special days at all. */
  public boolean knowsDates() {
    return !known.isEmpty();
  }

  /** Whether enough of them, by their events, recur here for dates to count. */
  public boolean isDated() {
    return recurring.stream().map(i -> known.get(i).events()).sum()
        > LEAST_RECURRING * known.stream().mapToInt(SpecialDay::events).sum();
  }

  Events events() {
    return events;
  }

  Tokens tokens() {
    return tokens;
  }

  /** How many tokens of amounts there are. */
  public int amounts() {
    return tokens.amounts();
  }

  int occasions() {
    return ORDINARY + 1 + known.size();
  }

  int occasion(int day) {
    return occasions.get(day);
  }

  /** The model's special day that this day repeats, or else the day itself. */
  int original(int day) {
    return occasion(day) > ORDINARY ? known.get(occasion(day) - ORDINARY - 1).day() : day;
  }
}
