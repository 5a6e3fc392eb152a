package dev.kith.models;

import dev.kith.models.kernel.Kernels;

/** Runs a network. One worker owns it, and it allocates nothing. */
public final class Scorer {
  // Rows at a time: whole tiles of the multiply, and few enough to stay in cache.
  private static final int MLP_ROWS = 96;
  private static final int CASM_ROWS = 128;
  private static final int CNN_CELLS = 3200;

  private final Pass pass;
  private final int chunk;
  private final int outputs;
  private final boolean residual;

  Scorer(Layout layout, float[] weights) {
    chunk =
        switch (layout.architecture()) {
          case Mlp _ -> MLP_ROWS;
          case Casm _ -> CASM_ROWS;
          case CommCnn shape -> Math.clamp(CNN_CELLS / shape.inputs(), 8, MLP_ROWS);
        };
    outputs = layout.architecture().outputs();
    residual = layout.architecture().residual();
    pass = layout.pass(weights, chunk);
    pass.weightsChanged();
  }

  /**
   * Writes the logits of any number of rows. It reads the first {@link Architecture#inputs} floats
   * of each row and writes the first {@link Architecture#outputs}. A row's result does not depend
   * on the rows that come with it.
   */
  public void logits(
      float[] inputs,
      int inputOffset,
      int inputStride,
      int rows,
      float[] out,
      int outOffset,
      int outStride) {
    int width = Kernels.pad(outputs);
    for (int first = 0; first < rows; first += chunk) {
      int count = Math.min(chunk, rows - first);
      int from = inputOffset + first * inputStride;
      float[] logits = pass.forward(inputs, from, inputStride, count, Dropout.NONE);
      for (int i = 0; i < count; i++) {
        System.arraycopy(logits, i * width, out, outOffset + (first + i) * outStride, outputs);
        if (residual) {
          Kernels.add(
              inputs, from + i * inputStride, out, outOffset + (first + i) * outStride, outputs);
        }
      }
    }
  }
}
