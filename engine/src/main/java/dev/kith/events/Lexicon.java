package dev.kith.events;

import dev.kith.storage.Events;
import java.util.List;

/**
 * What a model keeps of its training log, to read any other in the same way: the zone, the common
 * amounts and the special days.
 */
public record Lexicon(Tokens.Saved tokens, List<SpecialDay> specialDays) {
  /** Rarer amounts are met on too few labelled edges to say more than their buckets. */
  private static final double LEAST_SHARE = 0.001;

  private static final int MOST_AMOUNTS = 256;

  /** Without {@code dates} it has no special days. */
  public static Lexicon of(Events events, boolean dates) {
    Tokens tokens = Tokens.of(events, LEAST_SHARE, MOST_AMOUNTS);
    return new Lexicon(tokens.saved(), dates ? Peaks.of(events, tokens) : List.of());
  }

  /** For CASM, which learns from the whole log what amounts mean, and so can tell more apart. */
  public static Lexicon ofSequences(Events events) {
    Tokens tokens = Tokens.of(events, LEAST_SHARE / 10, 4 * MOST_AMOUNTS);
    return new Lexicon(tokens.saved(), Peaks.of(events, tokens));
  }
}
