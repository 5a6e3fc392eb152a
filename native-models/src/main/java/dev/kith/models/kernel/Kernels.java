package dev.kith.models.kernel;

import java.util.Arrays;

/**
 * Short loops over stretches of float arrays. Each gives the same bits at every vector width and
 * without vectors, and allocates nothing.
 */
public final class Kernels {
  /** Floats in the widest vector. Padded rows are multiples of this on every machine. */
  public static final int BLOCK = 16;

  static final int SQRT_HALF_BITS = 0x3f3504f3;
  static final int ONE_BITS = 0x3f800000;
  static final int EXPONENT_MASK = 0xff800000;
  static final float LN_2 = 0.6931472f;

  private Kernels() {}

  /** Rounds a row width up to a whole number of vectors. */
  public static int pad(int width) {
    return (width + BLOCK - 1) & -BLOCK;
  }

  /**
   * Writes the sum of the matrix's rows {@code rows[from..to)}, or zeros if there are none.
   *
   * @param width the length of a row, {@linkplain #pad padded}
   */
  public static void sumRows(
      float[] matrix, int width, int[] rows, int from, int to, float[] out, int outOffset) {
    if (Simd.enabled()) {
      VectorKernels.sumRows(matrix, width, rows, from, to, out, outOffset);
      return;
    }
    Arrays.fill(out, outOffset, outOffset + width, 0);
    for (int i = from; i < to; i++) {
      add(matrix, rows[i] * width, out, outOffset, width);
    }
  }

  /** Adds {@code n} floats of {@code x} to those of {@code sum}. */
  public static void add(float[] x, int xOffset, float[] sum, int sumOffset, int n) {
    int done = Simd.enabled() ? VectorKernels.add(x, xOffset, sum, sumOffset, n) : 0;
    for (int i = done; i < n; i++) {
      sum[sumOffset + i] += x[xOffset + i];
    }
  }

  /** Adds the products of {@code n} floats of {@code x} and {@code y} to those of {@code sum}. */
  public static void addProducts(
      float[] x, int xOffset, float[] y, int yOffset, float[] sum, int sumOffset, int n) {
    int done =
        Simd.enabled() ? VectorKernels.addProducts(x, xOffset, y, yOffset, sum, sumOffset, n) : 0;
    for (int i = done; i < n; i++) {
      sum[sumOffset + i] += x[xOffset + i] * y[yOffset + i];
    }
  }

  /** Writes {@code n} floats of {@code x} times a factor; it may write them in their own place. */
  public static void scale(
      float[] x, int xOffset, float factor, float[] out, int outOffset, int n) {
    int done = Simd.enabled() ? VectorKernels.scale(x, xOffset, factor, out, outOffset, n) : 0;
    for (int i = done; i < n; i++) {
      out[outOffset + i] = x[xOffset + i] * factor;
    }
  }

  /** Replaces {@code n} values from 0 to 1e38 with log(1 + x), to a relative 1e-5. */
  public static void log1p(float[] x, int offset, int n) {
    int done = Simd.enabled() ? VectorKernels.log1p(x, offset, n) : 0;
    for (int i = offset + done; i < offset + n; i++) {
      x[i] = log1p(x[i]);
    }
  }

  /** One value of {@link #log1p(float[], int, int)}. */
  public static float log1p(float x) {
    // 1 + x = 2^e (1 + f) with 1 + f near 1, and log(1 + f) = 2 atanh(f / (2 + f)). Taking f from
    // x, not from the rounded 1 + x, keeps small values exact.
    int exponent = (Float.floatToRawIntBits(x + 1) - SQRT_HALF_BITS) & EXPONENT_MASK;
    float shrink = Float.intBitsToFloat(ONE_BITS - exponent);
    float f = x * shrink + (shrink - 1);
    float s = f / (f + 2);
    float square = s * s;
    return ((square * 0.409f + 0.6666f) * square + 2) * s + (float) (exponent >> 23) * LN_2;
  }
}
