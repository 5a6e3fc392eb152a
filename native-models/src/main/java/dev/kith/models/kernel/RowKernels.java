package dev.kith.models.kernel;

/**
 * Arithmetic on {@linkplain Kernels#pad padded} rows, for networks over sequences and for
 * skip-gram. Every length is a multiple of {@link Kernels#BLOCK}. Each kernel gives the same bits
 * at every vector width; scalar code may differ in the last of them.
 */
public final class RowKernels {
  /** Where the fraction for tanh reaches 1. */
  static final float TANH_LIMIT = 6.29f;

  // Lambert's continued fraction for tanh, cut after nine terms, as x N(x^2) / D(x^2).
  static final float N1 = 4729725f / 34459425;
  static final float N2 = 135135f / 34459425;
  static final float N3 = 990f / 34459425;
  static final float N4 = 1f / 34459425;
  static final float D1 = 16216200f / 34459425;
  static final float D2 = 945945f / 34459425;
  static final float D3 = 13860f / 34459425;
  static final float D4 = 45f / 34459425;

  private RowKernels() {}

  /** Adds {@code x} times a factor to {@code sum}. */
  public static void addScaled(float[] x, int xAt, float factor, float[] sum, int sumAt, int n) {
    if (Simd.enabled()) {
      VectorRowKernels.addScaled(x, xAt, factor, sum, sumAt, n);
      return;
    }
    for (int i = 0; i < n; i++) {
      sum[sumAt + i] += factor * x[xAt + i];
    }
  }

  /** Writes the products of {@code x} and {@code y}. */
  public static void multiply(
      float[] x, int xAt, float[] y, int yAt, float[] out, int outAt, int n) {
    if (Simd.enabled()) {
      VectorRowKernels.multiply(x, xAt, y, yAt, out, outAt, n);
      return;
    }
    for (int i = 0; i < n; i++) {
      out[outAt + i] = x[xAt + i] * y[yAt + i];
    }
  }

  /**
   * The inner product, summed in a fixed order.
   *
   * @param lanes scratch space of {@link Kernels#BLOCK} floats
   */
  public static float dot(float[] x, int xAt, float[] y, int yAt, int n, float[] lanes) {
    if (Simd.enabled()) {
      VectorRowKernels.dotByLane(x, xAt, y, yAt, n, lanes);
      return (quarter(lanes, 0) + quarter(lanes, 4)) + (quarter(lanes, 8) + quarter(lanes, 12));
    }
    float sum = 0;
    for (int i = 0; i < n; i++) {
      sum += x[xAt + i] * y[yAt + i];
    }
    return sum;
  }

  private static float quarter(float[] lanes, int at) {
    return (lanes[at] + lanes[at + 1]) + (lanes[at + 2] + lanes[at + 3]);
  }

  /** Writes tanh, to within 1e-5; it may write in place. */
  public static void tanh(float[] x, int xAt, float[] out, int outAt, int n) {
    squash(x, xAt, 1, out, outAt, n);
  }

  /** Replaces values with their logistic function, to within 1e-5. */
  public static void sigmoid(float[] x, int at, int n) {
    squash(x, at, 0.5f, x, at, n);
  }

  /** Writes {@code s tanh(s x) + 1 - s}. */
  private static void squash(float[] x, int xAt, float s, float[] out, int outAt, int n) {
    if (Simd.enabled()) {
      VectorRowKernels.squash(x, xAt, s, out, outAt, n);
      return;
    }
    for (int i = 0; i < n; i++) {
      float v = Math.clamp(s * x[xAt + i], -TANH_LIMIT, TANH_LIMIT);
      float q = v * v;
      float above = (((N4 * q + N3) * q + N2) * q + N1) * q + 1;
      float below = (((D4 * q + D3) * q + D2) * q + D1) * q + 1;
      out[outAt + i] = s * (v * above / below) + (1 - s);
    }
  }

  /** Takes the first {@code n} gradients back through tanh, whose output was {@code y}. */
  public static void tanhBackward(float[] y, float[] gradient, int n) {
    // One index and no branch: the compiler vectorises it.
    for (int i = 0; i < n; i++) {
      gradient[i] *= 1 - y[i] * y[i];
    }
  }

  /**
   * Writes an LSTM's next cell: forget times the cell before, plus input times candidate.
   *
   * @param gates {@code n} each of the input, forget and output gates and the candidate
   */
  public static void cell(float[] gates, int at, float[] cells, int before, int now, int n) {
    if (Simd.enabled()) {
      VectorRowKernels.cell(gates, at, cells, before, now, n);
      return;
    }
    for (int i = 0; i < n; i++) {
      cells[now + i] =
          gates[at + n + i] * cells[before + i] + gates[at + i] * gates[at + 3 * n + i];
    }
  }

  /**
   * Takes one LSTM step back. It replaces the gates with the gradients of their inputs, and the
   * gradient of the cell with that of the cell before.
   *
   * @param squashed tanh of the step's cell, at {@code now}
   * @param row where the step lies in {@code dHidden} and {@code dCell}
   */
  public static void cellBackward(
      float[] gates,
      int at,
      float[] cells,
      int before,
      float[] squashed,
      int now,
      float[] dHidden,
      float[] dCell,
      int row,
      int n) {
    if (Simd.enabled()) {
      VectorRowKernels.cellBackward(
          gates, at, cells, before, squashed, now, dHidden, dCell, row, n);
      return;
    }
    for (int i = 0; i < n; i++) {
      float input = gates[at + i];
      float forget = gates[at + n + i];
      float output = gates[at + 2 * n + i];
      float candidate = gates[at + 3 * n + i];
      float t = squashed[now + i];
      float shown = dHidden[row + i] * output;
      float d = dCell[row + i] + shown * (1 - t * t);
      gates[at + i] = d * input * candidate * (1 - input);
      gates[at + n + i] = d * forget * cells[before + i] * (1 - forget);
      gates[at + 2 * n + i] = shown * t * (1 - output);
      gates[at + 3 * n + i] = d * input * (1 - candidate * candidate);
      dCell[row + i] = d * forget;
    }
  }
}
