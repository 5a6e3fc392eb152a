package dev.kith.models;

import dev.kith.models.kernel.Kernels;

/** Minus the log of the probability of a range of classes, for the row of logits at an offset. */
final class RangeLoss {
  private RangeLoss() {}

  static float value(float[] logits, int offset, int classes, int first, int end) {
    return Softmax.logSumExp(logits, offset, classes)
        - Softmax.logSumExp(logits, offset + first, end - first);
  }

  /**
   * Writes the weighted gradient at the same offset: each class's probability, less its share of
   * the range. It overwrites the logits.
   */
  static void gradient(
      float[] logits, int offset, int classes, int first, int end, float weight, float[] dLogits) {
    System.arraycopy(logits, offset, dLogits, offset, classes);
    Softmax.apply(dLogits, offset, classes);
    if (end - first == 1) {
      dLogits[offset + first] -= 1;
    } else {
      Softmax.apply(logits, offset + first, end - first);
      for (int i = offset + first; i < offset + end; i++) {
        dLogits[i] -= logits[i];
      }
    }
    Kernels.scale(dLogits, offset, weight, dLogits, offset, Kernels.pad(classes));
  }
}
