package dev.kith.models;

import dev.kith.models.kernel.Kernels;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Where one layer lies in a network's array of weights: a matrix of padded rows, then a row of
 * biases. Each input has a weight for every output, and those lie side by side.
 *
 * @param inputShape the shape of one output's weights as PyTorch has it
 * @param place from PyTorch's number for an input to where its weights lie in the matrix
 */
record Layer(
    String name,
    int offset,
    int rows,
    int columns,
    List<Integer> inputShape,
    int outputs,
    IntUnaryOperator place) {

  int inputs() {
    return inputShape.stream().reduce(1, Math::multiplyExact);
  }

  /** The padded length of a row. */
  int width() {
    return Kernels.pad(columns);
  }

  int biasOffset() {
    return offset + rows * width();
  }

  /** One past its last bias. */
  int end() {
    return biasOffset() + width();
  }

  /** Where the weights of an input start. */
  int weightOffset(int input) {
    return offset + place.applyAsInt(input);
  }
}
