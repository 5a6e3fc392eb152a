package dev.kith.models.kernel;

/** Multiplies without the Vector API, and without fused multiply-adds, which may be emulated. */
final class ScalarMatMul extends MatMul {
  @Override
  void run(int firstRow) {
    for (int column = 0; column < width; column += 8) {
      for (int row = firstRow; row < rowCount; row++) {
        tile(row, column);
      }
    }
  }

  /** One row by eight columns. */
  private void tile(int row, int column) {
    int start = starts[row];
    int from = biasOffset + column;
    float c0 = bias[from], c1 = bias[from + 1], c2 = bias[from + 2], c3 = bias[from + 3];
    float c4 = bias[from + 4], c5 = bias[from + 5], c6 = bias[from + 6], c7 = bias[from + 7];
    for (int p = 0, at = bOffset + column; p < depth; p++, at += width) {
      float x = a[start + steps[p]];
      c0 += x * b[at];
      c1 += x * b[at + 1];
      c2 += x * b[at + 2];
      c3 += x * b[at + 3];
      c4 += x * b[at + 4];
      c5 += x * b[at + 5];
      c6 += x * b[at + 6];
      c7 += x * b[at + 7];
    }
    int to = cOffset + row * width + column;
    c[to] = c0;
    c[to + 1] = c1;
    c[to + 2] = c2;
    c[to + 3] = c3;
    c[to + 4] = c4;
    c[to + 5] = c5;
    c[to + 6] = c6;
    c[to + 7] = c7;
  }
}
