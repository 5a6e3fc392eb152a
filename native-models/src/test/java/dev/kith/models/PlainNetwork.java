package dev.kith.models;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The oracle: the networks as a textbook has them, with images as [channel][row][column]. */
final class PlainNetwork {
  final double[] weights;
  private final Architecture architecture;
  private final List<Layer> layers;

  PlainNetwork(Network network) {
    architecture = network.architecture();
    layers = network.layout.layers();
    weights = new double[network.weights.length];
    Arrays.setAll(weights, i -> network.weights[i]);
  }

  double[] logits(float[] inputs, int offset) {
    double[] x = new double[architecture.inputs()];
    Arrays.setAll(x, i -> inputs[offset + i]);
    if (!(architecture instanceof CommCnn(int rows, int columns, int _))) {
      return dense(layers, x);
    }
    double[][][] matrix = new double[1][rows][];
    Arrays.setAll(matrix[0], row -> Arrays.copyOfRange(x, row * columns, (row + 1) * columns));
    double[][][] square = matrix;
    for (int i = 0; i < 3; i++) {
      square = pool(convolve(layers.get(i), square, 1), 2);
    }
    int all = Math.max(rows, columns);
    double[][][] wide = pool(convolve(layers.get(4), convolve(layers.get(3), matrix, 0), 0), all);
    double[][][] tall = pool(convolve(layers.get(6), convolve(layers.get(5), matrix, 0), 0), all);
    double[] joined =
        Stream.of(square, wide, tall)
            .flatMap(Stream::of)
            .flatMap(Stream::of)
            .flatMapToDouble(DoubleStream::of)
            .toArray();
    return dense(layers.subList(7, 9), joined);
  }

  private double[] dense(List<Layer> stack, double[] x) {
    Layer layer = stack.getFirst();
    double[] y = affine(weights, layer, x);
    return stack.size() == 1
        ? y
        : dense(
            stack.subList(1, stack.size()), Arrays.stream(y).map(v -> Math.max(v, 0)).toArray());
  }

  static double[] affine(double[] weights, Layer layer, double[] x) {
    int bias = layer.biasOffset();
    double[] y = Arrays.copyOfRange(weights, bias, bias + layer.outputs());
    for (int in = 0; in < x.length; in++) {
      int row = layer.weightOffset(in);
      for (int out = 0; out < y.length; out++) {
        y[out] += x[in] * weights[row + out];
      }
    }
    return y;
  }

  /** A convolution and ReLU. */
  private double[][][] convolve(Layer layer, double[][][] image, int padding) {
    int high = layer.inputShape().get(1);
    int broad = layer.inputShape().get(2);
    int rows = image[0].length;
    int columns = image[0][0].length;
    double[][][] out =
        new double[layer.outputs()][rows + 2 * padding - high + 1]
            [columns + 2 * padding - broad + 1];
    double[] patch = new double[layer.inputs()];
    for (int row = 0; row < out[0].length; row++) {
      for (int column = 0; column < out[0][0].length; column++) {
        int next = 0;
        for (double[][] channel : image) {
          for (int r = row - padding; r < row - padding + high; r++) {
            for (int c = column - padding; c < column - padding + broad; c++) {
              patch[next++] = r >= 0 && r < rows && c >= 0 && c < columns ? channel[r][c] : 0;
            }
          }
        }
        double[] y = affine(weights, layer, patch);
        for (int channel = 0; channel < y.length; channel++) {
          out[channel][row][column] = Math.max(0, y[channel]);
        }
      }
    }
    return out;
  }

  private static double[][][] pool(double[][][] image, int size) {
    int rows = image[0].length;
    int columns = image[0][0].length;
    double[][][] out =
        new double[image.length][Math.ceilDiv(rows, size)][Math.ceilDiv(columns, size)];
    for (int channel = 0; channel < image.length; channel++) {
      for (int r = 0; r < rows; r++) {
        double[] pooled = out[channel][r / size];
        for (int c = 0; c < columns; c++) {
          pooled[c / size] = Math.max(pooled[c / size], image[channel][r][c]);
        }
      }
    }
    return out;
  }
}
