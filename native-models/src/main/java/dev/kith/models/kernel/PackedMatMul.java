package dev.kith.models.kernel;

import static dev.kith.models.kernel.VectorKernels.FLOATS;
import static dev.kith.models.kernel.VectorKernels.LANES;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;

/**
 * Does the large products of a {@link VectorMatMul}, to the same bits. It first copies a slab of
 * each matrix into the order in which the tiles read it (Goto and van de Geijn, 2008). The slabs
 * stay in the cache, and their constant strides let the compiler drop the bounds checks.
 */
final class PackedMatMul {
  /** With more rows, the compiler spills sums from AVX2's 16 registers. */
  private static final int ROWS = 4;

  private static final int COLUMNS = 2 * LANES;
  private static final int SLAB_DEPTH = 128;
  private static final int SLAB_ROWS = 32 * ROWS;

  private final MatMul of;
  private float[] left = {};
  private float[] right = {};

  PackedMatMul(MatMul of) {
    this.of = of;
  }

  /** Whether copying saves more than it costs: the product is wide, or too deep for the cache. */
  boolean suits(int firstRow) {
    return of.rowCount - firstRow >= 16
        && ((of.width >= 128 && of.depth >= 48) || (of.width >= 64 && of.depth >= 512));
  }

  void run(int firstRow) {
    if (left.length == 0) {
      left = new float[SLAB_ROWS * SLAB_DEPTH];
      right = new float[SLAB_DEPTH * COLUMNS];
    }
    for (int from = 0; from < of.depth; from += SLAB_DEPTH) {
      int depth = Math.min(SLAB_DEPTH, of.depth - from);
      for (int top = firstRow; top < of.rowCount; top += SLAB_ROWS) {
        int end = Math.min(top + SLAB_ROWS, of.rowCount);
        for (int row = top; row < end; row += ROWS) {
          packLeft(row, from, depth, (row - top) * depth);
        }
        for (int column = 0; column < of.width; column += COLUMNS) {
          packRight(column, from, depth);
          for (int row = top; row < end; row += ROWS) {
            tile(row, column, depth, (row - top) * depth, from == 0);
          }
        }
      }
    }
  }

  /** A tile that overhangs the last row repeats that row. */
  private void packLeft(int row, int from, int depth, int to) {
    float[] a = of.a, left = this.left;
    int[] starts = of.starts, steps = of.steps;
    int last = of.rowCount - 1;
    int a0 = starts[row];
    int a1 = starts[Math.min(row + 1, last)];
    int a2 = starts[Math.min(row + 2, last)];
    int a3 = starts[Math.min(row + 3, last)];
    for (int p = 0; p < depth; p++) {
      int step = steps[from + p];
      left[to + ROWS * p] = a[a0 + step];
      left[to + ROWS * p + 1] = a[a1 + step];
      left[to + ROWS * p + 2] = a[a2 + step];
      left[to + ROWS * p + 3] = a[a3 + step];
    }
  }

  private void packRight(int column, int from, int depth) {
    float[] b = of.b, right = this.right;
    int width = of.width;
    for (int p = 0, at = of.bOffset + from * width + column; p < depth; p++, at += width) {
      fromArray(FLOATS, b, at).intoArray(right, COLUMNS * p);
      fromArray(FLOATS, b, at + LANES).intoArray(right, COLUMNS * p + LANES);
    }
  }

  /** The first slab starts from the bias, and later ones from the sums so far. */
  private void tile(int row, int column, int depth, int at, boolean first) {
    float[] left = this.left, right = this.right, c = of.c;
    int width = of.width;
    int more = of.rowCount - 1 - row;
    int to = of.cOffset + row * width + column;
    float[] start = first ? of.bias : c;
    int from = first ? of.biasOffset + column : to;
    int stride = first ? 0 : width;
    FloatVector c00 = fromArray(FLOATS, start, from);
    FloatVector c01 = fromArray(FLOATS, start, from + LANES);
    int next = from + Math.min(1, more) * stride;
    FloatVector c10 = fromArray(FLOATS, start, next);
    FloatVector c11 = fromArray(FLOATS, start, next + LANES);
    next = from + Math.min(2, more) * stride;
    FloatVector c20 = fromArray(FLOATS, start, next);
    FloatVector c21 = fromArray(FLOATS, start, next + LANES);
    next = from + Math.min(3, more) * stride;
    FloatVector c30 = fromArray(FLOATS, start, next);
    FloatVector c31 = fromArray(FLOATS, start, next + LANES);
    for (int p = 0; p < depth; p++) {
      FloatVector b0 = fromArray(FLOATS, right, COLUMNS * p);
      FloatVector b1 = fromArray(FLOATS, right, COLUMNS * p + LANES);
      FloatVector x = broadcast(FLOATS, left[at + ROWS * p]);
      c00 = x.fma(b0, c00);
      c01 = x.fma(b1, c01);
      x = broadcast(FLOATS, left[at + ROWS * p + 1]);
      c10 = x.fma(b0, c10);
      c11 = x.fma(b1, c11);
      x = broadcast(FLOATS, left[at + ROWS * p + 2]);
      c20 = x.fma(b0, c20);
      c21 = x.fma(b1, c21);
      x = broadcast(FLOATS, left[at + ROWS * p + 3]);
      c30 = x.fma(b0, c30);
      c31 = x.fma(b1, c31);
    }
    c00.intoArray(c, to);
    c01.intoArray(c, to + LANES);
    next = to + Math.min(1, more) * width;
    c10.intoArray(c, next);
    c11.intoArray(c, next + LANES);
    next = to + Math.min(2, more) * width;
    c20.intoArray(c, next);
    c21.intoArray(c, next + LANES);
    next = to + Math.min(3, more) * width;
    c30.intoArray(c, next);
    c31.intoArray(c, next + LANES);
  }
}
