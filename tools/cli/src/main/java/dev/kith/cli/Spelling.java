package dev.kith.cli;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Guesses what a mistyped word was meant to be. */
final class Spelling {
  private static final int LEAST_PREFIX = 3;

  private Spelling() {}

  /** A sentence to add to a message, or nothing if no known word is close. */
  static String suggest(String typed, Collection<String> known) {
    String word = bare(typed);
    return known.stream()
        .filter(candidate -> isClose(word, bare(candidate)))
        .min(Comparator.comparingInt(candidate -> edits(word, bare(candidate))))
        .map(meant -> " Did you mean '" + meant + "'?")
        .orElse("");
  }

  private static String bare(String word) {
    return word.replaceFirst("^-+", "").toLowerCase(Locale.ROOT);
  }

  private static boolean isClose(String word, String candidate) {
    int shorter = Math.min(word.length(), candidate.length());
    return (shorter >= LEAST_PREFIX && word.regionMatches(0, candidate, 0, shorter))
        || edits(word, candidate) <= Math.min(2, shorter / 2);
  }

  /** Levenshtein's distance. */
  private static int edits(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
      }
    }
    return row[to.length()];
  }
}
