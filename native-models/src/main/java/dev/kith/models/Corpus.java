package dev.kith.models;

import java.util.SplittableRandom;

/** What {@link SkipGram} learns from: sentences that are made as needed. Thread-safe. */
public interface Corpus {
  /** Words are numbered from 0 to below this. */
  int words();

  long sentences();

  /** The most words in a sentence. */
  int longest();

  /** Writes a sentence, which depends only on its number and the stream, and returns its length. */
  int sentence(long number, SplittableRandom random, int[] into);

  /** Draws a word for a negative sample. */
  int noise(SplittableRandom random);
}
