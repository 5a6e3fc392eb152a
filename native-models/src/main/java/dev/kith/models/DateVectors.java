package dev.kith.models;

import static dev.kith.models.Casm.EMBEDDING;

import dev.kith.models.kernel.Kernels;
import java.util.Arrays;

/**
 * A date's vector is the sum of its rows: its own and those that it shares, such as its weekday's.
 * Dropout takes away its own, so that the shared ones learn to stand for a date never seen.
 */
final class DateVectors extends TokenVectors {
  private final int[] firstPart;

  DateVectors(Casm shape, Layout layout, float[] weights) {
    super(shape.dates(), layout.layer(Casm.DATES), weights);
    firstPart = new int[shape.dates().bags().size()];
  }

  @Override
  void compute(int slot, int[] bag, Dropout dropout) {
    firstPart[slot] = dropout.strikes(dropout.rate()) ? 1 : 0;
    Arrays.fill(vectors, slot * EMBEDDING, (slot + 1) * EMBEDDING, 0);
    for (int part = firstPart[slot]; part < bag.length; part++) {
      Kernels.add(weights, bag[part], vectors, slot * EMBEDDING, EMBEDDING);
    }
  }

  @Override
  void backward(int slot, int[] bag, float[] dVectors, float[] gradient) {
    for (int part = firstPart[slot]; part < bag.length; part++) {
      Kernels.add(dVectors, slot * EMBEDDING, gradient, bag[part], EMBEDDING);
    }
  }
}
