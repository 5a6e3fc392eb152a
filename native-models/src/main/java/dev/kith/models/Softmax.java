package dev.kith.models;

import dev.kith.models.kernel.Kernels;

/**
 * Turns logits into probabilities in place. It uses plain arithmetic, since {@link Math#exp} may
 * differ between machines and between interpreted and compiled code.
 */
public final class Softmax {
  /** Keeps probabilities, and products with them, clear of slow subnormal numbers. */
  private static final float LEAST_EXPONENT = -50;

  private Softmax() {}

  /** Replaces {@code n} logits with probabilities, none of them zero. */
  public static void apply(float[] x, int offset, int n) {
    float max = max(x, offset, n);
    float sum = 0;
    for (int i = offset; i < offset + n; i++) {
      x[i] = exp(x[i] - max);
      sum += x[i];
    }
    for (int i = offset; i < offset + n; i++) {
      x[i] /= sum;
    }
  }

  /** Replaces the gradients of {@code n} probabilities with those of their logits. */
  static void backward(float[] probabilities, int offset, float[] gradient, int n) {
    float mean = 0;
    for (int i = 0; i < n; i++) {
      mean += probabilities[offset + i] * gradient[i];
    }
    for (int i = 0; i < n; i++) {
      gradient[i] = probabilities[offset + i] * (gradient[i] - mean);
    }
  }

  /** The logarithm of the sum of the exponentials of {@code n} values. */
  public static float logSumExp(float[] x, int offset, int n) {
    float max = max(x, offset, n);
    float sum = 0;
    for (int i = offset; i < offset + n; i++) {
      sum += exp(x[i] - max);
    }
    return max + Kernels.log1p(sum - 1);
  }

  private static float max(float[] x, int offset, int n) {
    float max = x[offset];
    for (int i = offset + 1; i < offset + n; i++) {
      max = Math.max(max, x[i]);
    }
    return max;
  }

  /** For x at most 0: 2^k times a Taylor series in the remainder, to a relative 1e-6. */
  private static float exp(float x) {
    float bounded = x < LEAST_EXPONENT ? LEAST_EXPONENT : x;
    // Adding 1.5 * 2^23 rounds to an integer, and leaves that integer in the low bits.
    float shifted = bounded * 1.442695f + 0x1.8p23f;
    float k = shifted - 0x1.8p23f;
    float r = bounded - k * 0x1.63p-1f + k * 2.1219444e-4f;
    float square = r * r;
    float high = 1f / 24 + r * (1f / 120) + square * (1f / 720);
    float series = 1 + r + square * (0.5f + r * (1f / 6) + square * high);
    return series * Float.intBitsToFloat((Float.floatToRawIntBits(shifted) + 127) << 23);
  }
}
