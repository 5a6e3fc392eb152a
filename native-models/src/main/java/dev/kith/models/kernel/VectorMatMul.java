package dev.kith.models.kernel;

import static dev.kith.models.kernel.VectorKernels.FLOATS;
import static dev.kith.models.kernel.VectorKernels.LANES;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;

/**
 * Multiplies tile by tile, each tile's sums held in registers, which is why the tiles are spelt
 * out: a vector in an array, or passed to a method that is not inlined, would go to the heap.
 *
 * <p>A tile that overhangs the last row repeats that row, so there is no code for remainders, and
 * every element is the same chain of fused multiply-adds whichever tile it falls in.
 */
final class VectorMatMul extends MatMul {
  /** AVX-512 and ARM have 32 vector registers. AVX2 has 16, which hold five rows by two vectors. */
  private static final int ROWS =
      LANES == 16 || System.getProperty("os.arch", "").equals("aarch64") ? 8 : 5;

  private final PackedMatMul packed = new PackedMatMul(this);

  @Override
  void run(int firstRow) {
    // The larger tiles of 32 registers have fewer checks to save.
    if (ROWS < 8 && packed.suits(firstRow)) {
      packed.run(firstRow);
      return;
    }
    for (int column = 0, vectors; column < width; column += vectors * LANES) {
      vectors = tileVectors((width - column) / LANES);
      for (int row = firstRow; row < rowCount; row += ROWS) {
        switch (vectors) {
          case 1 -> oneVector(row, column);
          case 2 -> twoVectors(row, column);
          default -> threeVectors(row, column);
        }
      }
    }
  }

  /** The widest tile that leaves no single vector over. Only 16 lanes make an odd number. */
  private static int tileVectors(int left) {
    return ROWS < 8 || left == 4 ? 2 : Math.min(left, 3);
  }

  /** Eight rows by one vector. */
  private void oneVector(int row, int column) {
    float[] a = this.a, b = this.b, c = this.c;
    int[] steps = this.steps;
    int width = this.width;
    int last = rowCount - 1;
    int a0 = starts[row];
    int a1 = starts[Math.min(row + 1, last)];
    int a2 = starts[Math.min(row + 2, last)];
    int a3 = starts[Math.min(row + 3, last)];
    int a4 = starts[Math.min(row + 4, last)];
    int a5 = starts[Math.min(row + 5, last)];
    int a6 = starts[Math.min(row + 6, last)];
    int a7 = starts[Math.min(row + 7, last)];
    FloatVector c00 = fromArray(FLOATS, bias, biasOffset + column);
    FloatVector c10 = c00, c20 = c00, c30 = c00, c40 = c00, c50 = c00, c60 = c00, c70 = c00;
    for (int p = 0, at = bOffset + column; p < depth; p++, at += width) {
      int step = steps[p];
      FloatVector b0 = fromArray(FLOATS, b, at);
      c00 = broadcast(FLOATS, a[a0 + step]).fma(b0, c00);
      c10 = broadcast(FLOATS, a[a1 + step]).fma(b0, c10);
      c20 = broadcast(FLOATS, a[a2 + step]).fma(b0, c20);
      c30 = broadcast(FLOATS, a[a3 + step]).fma(b0, c30);
      c40 = broadcast(FLOATS, a[a4 + step]).fma(b0, c40);
      c50 = broadcast(FLOATS, a[a5 + step]).fma(b0, c50);
      c60 = broadcast(FLOATS, a[a6 + step]).fma(b0, c60);
      c70 = broadcast(FLOATS, a[a7 + step]).fma(b0, c70);
    }
    int to = cOffset + row * width + column;
    int lastTo = to + (last - row) * width;
    c00.intoArray(c, to);
    to = Math.min(to + width, lastTo);
    c10.intoArray(c, to);
    to = Math.min(to + width, lastTo);
    c20.intoArray(c, to);
    to = Math.min(to + width, lastTo);
    c30.intoArray(c, to);
    to = Math.min(to + width, lastTo);
    c40.intoArray(c, to);
    to = Math.min(to + width, lastTo);
    c50.intoArray(c, to);
    to = Math.min(to + width, lastTo);
    c60.intoArray(c, to);
    to = Math.min(to + width, lastTo);
    c70.intoArray(c, to);
  }

  /** {@link #ROWS} rows by two vectors. */
  private void twoVectors(int row, int column) {
    float[] a = this.a, b = this.b, c = this.c;
    int[] steps = this.steps;
    int width = this.width;
    int last = rowCount - 1;
    int a0 = starts[row];
    int a1 = starts[Math.min(row + 1, last)];
    int a2 = starts[Math.min(row + 2, last)];
    int a3 = starts[Math.min(row + 3, last)];
    int a4 = starts[Math.min(row + 4, last)];
    int a5 = starts[Math.min(row + 5, last)];
    int a6 = starts[Math.min(row + 6, last)];
    int a7 = starts[Math.min(row + 7, last)];
    FloatVector c00 = fromArray(FLOATS, bias, biasOffset + column);
    FloatVector c10 = c00, c20 = c00, c30 = c00, c40 = c00, c50 = c00, c60 = c00, c70 = c00;
    FloatVector c01 = fromArray(FLOATS, bias, biasOffset + column + LANES);
    FloatVector c11 = c01, c21 = c01, c31 = c01, c41 = c01, c51 = c01, c61 = c01, c71 = c01;
    for (int p = 0, at = bOffset + column; p < depth; p++, at += width) {
      int step = steps[p];
      FloatVector b0 = fromArray(FLOATS, b, at);
      FloatVector b1 = fromArray(FLOATS, b, at + LANES);
      FloatVector x = broadcast(FLOATS, a[a0 + step]);
      c00 = x.fma(b0, c00);
      c01 = x.fma(b1, c01);
      x = broadcast(FLOATS, a[a1 + step]);
      c10 = x.fma(b0, c10);
      c11 = x.fma(b1, c11);
      x = broadcast(FLOATS, a[a2 + step]);
      c20 = x.fma(b0, c20);
      c21 = x.fma(b1, c21);
      x = broadcast(FLOATS, a[a3 + step]);
      c30 = x.fma(b0, c30);
      c31 = x.fma(b1, c31);
      x = broadcast(FLOATS, a[a4 + step]);
      c40 = x.fma(b0, c40);
      c41 = x.fma(b1, c41);
      if (ROWS == 8) {
        x = broadcast(FLOATS, a[a5 + step]);
        c50 = x.fma(b0, c50);
        c51 = x.fma(b1, c51);
        x = broadcast(FLOATS, a[a6 + step]);
        c60 = x.fma(b0, c60);
        c61 = x.fma(b1, c61);
        x = broadcast(FLOATS, a[a7 + step]);
        c70 = x.fma(b0, c70);
        c71 = x.fma(b1, c71);
      }
    }
    int to = cOffset + row * width + column;
    int lastTo = to + (last - row) * width;
    c00.intoArray(c, to);
    c01.intoArray(c, to + LANES);
    to = Math.min(to + width, lastTo);
    c10.intoArray(c, to);
    c11.intoArray(c, to + LANES);
    to = Math.min(to + width, lastTo);
    c20.intoArray(c, to);
    c21.intoArray(c, to + LANES);
    to = Math.min(to + width, lastTo);
    c30.intoArray(c, to);
    c31.intoArray(c, to + LANES);
    to = Math.min(to + width, lastTo);
    c40.intoArray(c, to);
    c41.intoArray(c, to + LANES);
    if (ROWS == 8) {
      to = Math.min(to + width, lastTo);
      c50.intoArray(c, to);
      c51.intoArray(c, to + LANES);
      to = Math.min(to + width, lastTo);
      c60.intoArray(c, to);
      c61.intoArray(c, to + LANES);
      to = Math.min(to + width, lastTo);
      c70.intoArray(c, to);
      c71.intoArray(c, to + LANES);
    }
  }

  /** Eight rows by three vectors. */
  private void threeVectors(int row, int column) {
    float[] a = this.a, b = this.b, c = this.c;
    int[] steps = this.steps;
    int width = this.width;
    int last = rowCount - 1;
    int a0 = starts[row];
    int a1 = starts[Math.min(row + 1, last)];
    int a2 = starts[Math.min(row + 2, last)];
    int a3 = starts[Math.min(row + 3, last)];
    int a4 = starts[Math.min(row + 4, last)];
    int a5 = starts[Math.min(row + 5, last)];
    int a6 = starts[Math.min(row + 6, last)];
    int a7 = starts[Math.min(row + 7, last)];
    FloatVector c00 = fromArray(FLOATS, bias, biasOffset + column);
    FloatVector c10 = c00, c20 = c00, c30 = c00, c40 = c00, c50 = c00, c60 = c00, c70 = c00;
    FloatVector c01 = fromArray(FLOATS, bias, biasOffset + column + LANES);
    FloatVector c11 = c01, c21 = c01, c31 = c01, c41 = c01, c51 = c01, c61 = c01, c71 = c01;
    FloatVector c02 = fromArray(FLOATS, bias, biasOffset + column + 2 * LANES);
    FloatVector c12 = c02, c22 = c02, c32 = c02, c42 = c02, c52 = c02, c62 = c02, c72 = c02;
    for (int p = 0, at = bOffset + column; p < depth; p++, at += width) {
      int step = steps[p];
      FloatVector b0 = fromArray(FLOATS, b, at);
      FloatVector b1 = fromArray(FLOATS, b, at + LANES);
      FloatVector b2 = fromArray(FLOATS, b, at + 2 * LANES);
      FloatVector x = broadcast(FLOATS, a[a0 + step]);
      c00 = x.fma(b0, c00);
      c01 = x.fma(b1, c01);
      c02 = x.fma(b2, c02);
      x = broadcast(FLOATS, a[a1 + step]);
      c10 = x.fma(b0, c10);
      c11 = x.fma(b1, c11);
      c12 = x.fma(b2, c12);
      x = broadcast(FLOATS, a[a2 + step]);
      c20 = x.fma(b0, c20);
      c21 = x.fma(b1, c21);
      c22 = x.fma(b2, c22);
      x = broadcast(FLOATS, a[a3 + step]);
      c30 = x.fma(b0, c30);
      c31 = x.fma(b1, c31);
      c32 = x.fma(b2, c32);
      x = broadcast(FLOATS, a[a4 + step]);
      c40 = x.fma(b0, c40);
      c41 = x.fma(b1, c41);
      c42 = x.fma(b2, c42);
      x = broadcast(FLOATS, a[a5 + step]);
      c50 = x.fma(b0, c50);
      c51 = x.fma(b1, c51);
      c52 = x.fma(b2, c52);
      x = broadcast(FLOATS, a[a6 + step]);
      c60 = x.fma(b0, c60);
      c61 = x.fma(b1, c61);
      c62 = x.fma(b2, c62);
      x = broadcast(FLOATS, a[a7 + step]);
      c70 = x.fma(b0, c70);
      c71 = x.fma(b1, c71);
      c72 = x.fma(b2, c72);
    }
    int to = cOffset + row * width + column;
    int lastTo = to + (last - row) * width;
    c00.intoArray(c, to);
    c01.intoArray(c, to + LANES);
    c02.intoArray(c, to + 2 * LANES);
    to = Math.min(to + width, lastTo);
    c10.intoArray(c, to);
    c11.intoArray(c, to + LANES);
    c12.intoArray(c, to + 2 * LANES);
    to = Math.min(to + width, lastTo);
    c20.intoArray(c, to);
    c21.intoArray(c, to + LANES);
    c22.intoArray(c, to + 2 * LANES);
    to = Math.min(to + width, lastTo);
    c30.intoArray(c, to);
    c31.intoArray(c, to + LANES);
    c32.intoArray(c, to + 2 * LANES);
    to = Math.min(to + width, lastTo);
    c40.intoArray(c, to);
    c41.intoArray(c, to + LANES);
    c42.intoArray(c, to + 2 * LANES);
    to = Math.min(to + width, lastTo);
    c50.intoArray(c, to);
    c51.intoArray(c, to + LANES);
    c52.intoArray(c, to + 2 * LANES);
    to = Math.min(to + width, lastTo);
    c60.intoArray(c, to);
    c61.intoArray(c, to + LANES);
    c62.intoArray(c, to + 2 * LANES);
    to = Math.min(to + width, lastTo);
    c70.intoArray(c, to);
    c71.intoArray(c, to + LANES);
    c72.intoArray(c, to + 2 * LANES);
  }
}
