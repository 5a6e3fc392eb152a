package dev.kith.models.kernel;

/**
 * The one matrix multiply: C = bias + A B. A is a {@link Gather}; B and C are row-major with rows
 * of one {@linkplain Kernels#pad padded} width. Each element is summed in index order, so it does
 * not depend on the other rows or on the vector width. A worker owns an instance.
 */
public abstract sealed class MatMul permits ScalarMatMul, VectorMatMul {
  private float[] zeros = {};

  // The product in hand: A(i, p) is a[starts[i] + steps[p]].
  float[] a = zeros;
  int[] starts = {};
  int[] steps = {};
  int rowCount;
  int depth;
  float[] b = zeros;
  int bOffset;
  int width;
  float[] bias = zeros;
  int biasOffset;
  float[] c = zeros;
  int cOffset;

  MatMul() {}

  public static MatMul create() {
    return Simd.enabled() ? new VectorMatMul() : new ScalarMatMul();
  }

  /**
   * Computes the rows of C = bias + A B from {@code firstRow} on. The bias is the row after B's
   * last.
   */
  public final void affine(Gather a, int firstRow, float[] b, int bOffset, int width, float[] c) {
    left(a.data, a.rows, a.rowCount, a.columns, a.columns.length);
    bias = b;
    biasOffset = bOffset + depth * width;
    multiply(firstRow, b, bOffset, width, c, 0);
  }

  /** Computes C = A B. */
  public final void product(Gather a, float[] b, int width, float[] c) {
    left(a.data, a.rows, a.rowCount, a.columns, a.columns.length);
    noBias(width);
    multiply(0, b, 0, width, c, 0);
  }

  /** Computes C = transpose(A) B. */
  public final void transposedProduct(Gather a, float[] b, int width, float[] c, int cOffset) {
    left(a.data, a.columns, a.columns.length, a.rows, a.rowCount);
    noBias(width);
    multiply(0, b, 0, width, c, cOffset);
  }

  private void left(float[] a, int[] starts, int rowCount, int[] steps, int depth) {
    this.a = a;
    this.starts = starts;
    this.rowCount = rowCount;
    this.steps = steps;
    this.depth = depth;
  }

  private void noBias(int width) {
    if (zeros.length < width) {
      zeros = new float[width];
    }
    bias = zeros;
    biasOffset = 0;
  }

  private void multiply(int firstRow, float[] b, int bOffset, int width, float[] c, int cOffset) {
    this.b = b;
    this.bOffset = bOffset;
    this.width = width;
    this.c = c;
    this.cOffset = cOffset;
    run(firstRow);
  }

  abstract void run(int firstRow);
}
