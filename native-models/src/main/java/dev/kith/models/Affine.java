package dev.kith.models;

import dev.kith.models.kernel.Gather;
import dev.kith.models.kernel.Kernels;
import dev.kith.models.kernel.MatMul;

/** One {@link Layer} at work: its input, its output before any activation, and their gradients. */
final class Affine {
  final Gather input;
  final float[] output;
  final int width;

  private final Layer layer;
  private final float[] weights;
  private final int inputs;
  private final int maxRows;
  private final MatMul matMul = MatMul.create();
  private final Gather outputRows;

  // Only training needs these.
  private float[] transposed = {};
  private int[] everyRow = {};

  /** A layer whose inputs lie side by side. */
  Affine(Layer layer, float[] weights, int maxRows) {
    this(layer, weights, maxRows, Gather.strided(layer.rows(), 1));
  }

  /** A layer whose inputs lie at the given offsets from the start of each row. */
  Affine(Layer layer, float[] weights, int maxRows, int[] inputOffsets) {
    this.layer = layer;
    this.weights = weights;
    this.maxRows = maxRows;
    inputs = layer.rows();
    width = layer.width();
    input = new Gather(maxRows, inputOffsets);
    output = new float[maxRows * width];
    outputRows = new Gather(maxRows, Gather.strided(layer.columns(), 1));
  }

  /** Floats of output for the rows of the input. */
  int outputSize() {
    return input.rowCount() * width;
  }

  /** Computes the output from {@code firstRow} on. */
  void forward(int firstRow) {
    matMul.affine(input, firstRow, weights, layer.offset(), width, output);
  }

  /** Writes this layer's part of the gradient. */
  void weightGradient(float[] dOutput, float[] gradient) {
    if (everyRow.length == 0) {
      everyRow = Gather.strided(maxRows, 1);
    }
    matMul.transposedProduct(input, dOutput, width, gradient, layer.offset());
    Kernels.sumRows(dOutput, width, everyRow, 0, input.rowCount(), gradient, layer.biasOffset());
  }

  /** Takes the weights that {@link #inputGradient} will use. */
  void transposeWeights() {
    int stride = Kernels.pad(inputs);
    int outputs = layer.columns();
    if (transposed.length == 0) {
      transposed = new float[outputs * stride];
    }
    for (int out = 0; out < outputs; out++) {
      for (int in = 0, from = layer.offset() + out; in < inputs; in++, from += width) {
        transposed[out * stride + in] = weights[from];
      }
    }
  }

  /** Writes the gradients of some rows of the input to the start of {@code dInput}, padded. */
  void inputGradient(float[] dOutput, int firstRow, int rows, float[] dInput) {
    outputRows.over(dOutput, firstRow * width, width, rows);
    matMul.product(outputRows, transposed, Kernels.pad(inputs), dInput);
  }

  /** Writes the gradients of all rows of the input, padded. */
  void inputGradient(float[] dOutput, float[] dInput) {
    transposeWeights();
    inputGradient(dOutput, 0, input.rowCount(), dInput);
  }
}
