package dev.kith.models.kernel;

import static dev.kith.models.kernel.Kernels.BLOCK;

/**
 * ReLU and max pooling in one step, over cells of {@link Kernels#BLOCK} channels. On the way back,
 * the first of several equal winners gets all of a channel's gradient.
 *
 * <p>The 2 by 2 pool also finishes a convolution. Each cell of its input holds three terms: for the
 * cell's own row, for the row below and for the row above. A convolved row is the sum of the
 * matching terms of three rows, so a row of windows draws on four.
 */
public final class Pooling {
  /** Floats in a cell of three terms. */
  public static final int TERMS = 3 * BLOCK;

  /** Where in a cell the term for the row below lies. */
  public static final int FOR_BELOW = BLOCK;

  /** Where in a cell the term for the row above lies. */
  public static final int FOR_ABOVE = 2 * BLOCK;

  private Pooling() {}

  /** Writes, channel by channel, the greatest of zero and {@code cells} consecutive cells. */
  public static void all(float[] x, int offset, int cells, float[] out, int outOffset) {
    if (Simd.enabled()) {
      VectorPooling.all(x, offset, cells, out, outOffset);
      return;
    }
    for (int i = 0; i < BLOCK; i++) {
      float greatest = 0;
      for (int cell = 0; cell < cells; cell++) {
        greatest = Math.max(greatest, x[offset + cell * BLOCK + i]);
      }
      out[outOffset + i] = greatest;
    }
  }

  /** Writes the gradient of the cells that {@link #all} pooled. */
  public static void allBackward(
      float[] x, float[] dx, int offset, int cells, float[] out, float[] dOut, int outOffset) {
    if (Simd.enabled()) {
      VectorPooling.allBackward(x, dx, offset, cells, out, dOut, outOffset);
      return;
    }
    for (int i = 0; i < BLOCK; i++) {
      float pending = out[outOffset + i] > 0 ? dOut[outOffset + i] : 0;
      for (int at = offset + i; at < offset + cells * BLOCK; at += BLOCK) {
        dx[at] = x[at] == out[outOffset + i] ? pending : 0;
        pending -= dx[at];
      }
    }
  }

  /**
   * Pools two convolved rows of {@code cells} cells into one of half as many, rounded up.
   *
   * @param rows where the rows of terms start: above, at and below the upper convolved row, then
   *     the same for the lower
   */
  public static void windows(float[] terms, int[] rows, int cells, float[] out, int outOffset) {
    if (Simd.enabled()) {
      VectorPooling.windows(terms, rows, cells, out, outOffset);
      return;
    }
    for (int cell = 0; cell < cells; cell++) {
      for (int i = 0, to = outOffset + cell / 2 * BLOCK; i < BLOCK; i++, to++) {
        int at = cell * TERMS + i;
        float greatest = Math.max(convolved(terms, rows, 0, at), convolved(terms, rows, 3, at));
        out[to] = Math.max(greatest, cell % 2 == 0 ? 0 : out[to]);
      }
    }
  }

  /** Adds the gradient of what {@link #windows} wrote to that of the terms, and uses it up. */
  public static void windowsBackward(
      float[] terms, float[] dTerms, int[] rows, int cells, float[] out, float[] dOut, int offset) {
    if (Simd.enabled()) {
      VectorPooling.windowsBackward(terms, dTerms, rows, cells, out, dOut, offset);
      return;
    }
    for (int half = 0; half < 6; half += 3) {
      for (int cell = 0; cell < cells; cell++) {
        for (int i = 0, from = offset + cell / 2 * BLOCK; i < BLOCK; i++, from++) {
          int at = cell * TERMS + i;
          if (out[from] > 0 && out[from] == convolved(terms, rows, half, at)) {
            dTerms[rows[half] + FOR_BELOW + at] += dOut[from];
            dTerms[rows[half + 1] + at] += dOut[from];
            dTerms[rows[half + 2] + FOR_ABOVE + at] += dOut[from];
            dOut[from] = 0;
          }
        }
      }
    }
  }

  private static float convolved(float[] terms, int[] rows, int half, int at) {
    return terms[rows[half] + FOR_BELOW + at]
        + terms[rows[half + 1] + at]
        + terms[rows[half + 2] + FOR_ABOVE + at];
  }
}
