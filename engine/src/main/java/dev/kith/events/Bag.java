package dev.kith.events;

/**
 * One worker's view of an edge's events as a set of words, in a few families. A word counts once
 * however often it comes, so that a pair's habit does not pass for a hundred witnesses.
 */
public final class Bag {
  /** An amount, and whether this is its first, second, third or a later time on the edge. */
  public static final int AMOUNTS = 0;

  /** An hour of a weekday. */
  public static final int HOURS = 1;

  /** The time since the event before, and whether this one answers it and repeats its amount. */
  public static final int GAPS = 2;

  /** A special day. This family and the next are the dated ones. */
  public static final int OCCASIONS = 3;

  /** An amount on a special day, or on an ordinary one. */
  public static final int AMOUNTS_ON_OCCASIONS = 4;

  public static final int FAMILIES = 5;

  /** How many of an edge's latest events the default method reads. */
  public static final int MOST_EVENTS = 256;

  private static final int REPEATS = 4;

  /** Two to a doubling, from a minute to about two years. */
  private static final int GAP_SIZES = 42;

  private static final float MINUTE = 60_000;

  private final Log log;
  private final Sequence sequence;
  private final boolean dated;

  /** Each family's first word, and then the number of words. */
  private final int[] starts = new int[FAMILIES + 1];

  private final boolean[] held;
  private final int[][] words = new int[FAMILIES][MOST_EVENTS];
  private final int[] sizes = new int[FAMILIES];

  public Bag(Log log) {
    this.log = log;
    sequence = log.newSequence();
    dated = log.isDated();
    starts[AMOUNTS + 1] = REPEATS * log.amounts();
    starts[HOURS + 1] = Tokens.WEEKDAYS * Tokens.HOURS;
    starts[GAPS + 1] = 4 * GAP_SIZES;
    if (log.knowsDates()) {
      starts[OCCASIONS + 1] = log.occasions();
      starts[AMOUNTS_ON_OCCASIONS + 1] = log.occasions() * log.amounts();
    }
    for (int family = 0; family < FAMILIES; family++) {
      starts[family + 1] += starts[family];
    }
    held = new boolean[vocabulary()];
  }

  /** How many words there are, in all families together. */
  public int vocabulary() {
    return starts[FAMILIES];
  }

  /** The family's first word. The next family's first is its end. */
  public int firstWord(int family) {
    return starts[family];
  }

  /** Turns to one of a person's arcs. Both arcs of an edge give the same words. */
  public void read(int person, long arc) {
    empty();
    sequence.read(person, arc, MOST_EVENTS);
    for (int step = 0; step < sequence.size(); step++) {
      int amount = sequence.amount(step);
      int repeat = 0;
      while (repeat < REPEATS && !add(AMOUNTS, REPEATS * amount + repeat)) {
        repeat++;
      }
      add(HOURS, sequence.weekday(step) * Tokens.HOURS + sequence.hour(step));
      if (step > 0) {
        add(GAPS, gapBefore(step));
      }
      int occasion = dated ? log.occasion(sequence.day(step)) : Log.UNKNOWN;
      if (occasion != Log.UNKNOWN) {
        add(OCCASIONS, occasion);
        add(AMOUNTS_ON_OCCASIONS, occasion * log.amounts() + amount);
      }
    }
  }

  private int gapBefore(int step) {
    float minutes = (sequence.time(step) - sequence.time(step - 1)) / MINUTE;
    int size = Math.clamp(Math.getExponent(minutes * minutes) + 1, 0, GAP_SIZES - 1);
    return 4 * size + (sequence.answers(step) ? 2 : 0) + (sequence.repeats(step) ? 1 : 0);
  }

  /** Returns whether the word is new. */
  private boolean add(int family, int index) {
    int word = starts[family] + index;
    if (held[word]) {
      return false;
    }
    held[word] = true;
    words[family][sizes[family]++] = word;
    return true;
  }

  private void empty() {
    for (int family = 0; family < FAMILIES; family++) {
      while (sizes[family] > 0) {
        held[words[family][--sizes[family]]] = false;
      }
    }
  }

  public int size(int family) {
    return sizes[family];
  }

  /** The family's words, up to its {@link #size}. */
  public int[] words(int family) {
    return words[family];
  }
}
