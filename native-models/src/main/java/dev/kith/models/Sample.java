package dev.kith.models;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/** Chooses examples by their numbers. */
final class Sample {
  private Sample() {}

  /** The examples that are wanted and have any weight, in order. */
  static int[] where(Examples examples, IntPredicate wanted) {
    int[] chosen = new int[examples.size()];
    int count = 0;
    for (int example = 0; example < chosen.length; example++) {
      if (wanted.test(example) && examples.weight(example) > 0) {
        chosen[count++] = example;
      }
    }
    return Arrays.copyOf(chosen, count);
  }

  /**
   * At most {@code limit} of the examples, in order: one from each of that many equal stretches, at
   * random so that no period in their order can bias it.
   */
  static int[] of(int[] examples, int limit) {
    if (examples.length <= limit) {
      return examples;
    }
    SplittableRandom random = new SplittableRandom(0);
    int[] sample = new int[limit];
    for (int i = 0; i < limit; i++) {
      int from = (int) ((long) i * examples.length / limit);
      int to = (int) ((i + 1L) * examples.length / limit);
      sample[i] = examples[random.nextInt(from, to)];
    }
    return sample;
  }
}
