package dev.kith.models;

import dev.kith.models.kernel.Activations;
import java.util.SplittableRandom;

/** A rate of dropout and the random stream that draws its masks. */
record Dropout(float rate, SplittableRandom random) {
  static final Dropout NONE = new Dropout(0, new SplittableRandom(0));

  /** Whether to leave out something that training does without this often. Scoring never does. */
  boolean strikes(float chance) {
    return rate > 0 && random.nextFloat() < chance;
  }

  void apply(float[] x, int n) {
    if (rate > 0) {
      Activations.dropout(x, n, rate, random.nextInt());
    }
  }
}
