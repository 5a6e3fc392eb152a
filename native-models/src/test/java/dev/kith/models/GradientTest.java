package dev.kith.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.models.kernel.Kernels;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every layer, forward and backward, against {@link PlainNetwork} in double precision. */
class GradientTest {
  private static final int ROWS = 7;

  static Stream<Architecture> architectures() {
    return Stream.of(
        Mlp.logistic(1, 2),
        Mlp.logistic(13, 17),
        new Mlp(37, List.of(70, 19), 5),
        new CommCnn(20, 10, 4),
        new CommCnn(20, 1, 3),
        new CommCnn(1, 1, 2),
        new CommCnn(7, 17, 3));
  }

  @ParameterizedTest
  @MethodSource("architectures")
  void logitsMatchThePlainNetwork(Architecture architecture) {
    Network network = Network.random(architecture, 1);
    int rows = 61;
    int classes = architecture.outputs();
    float[] inputs = Data.inputs(architecture, rows, 2);
    float[] logits = new float[rows * classes];
    network.scorer().logits(inputs, 0, architecture.inputs(), rows, logits, 0, classes);

    PlainNetwork plain = new PlainNetwork(network);
    for (int row = 0; row < rows; row++) {
      double[] expected = plain.logits(inputs, row * architecture.inputs());
      for (int c = 0; c < classes; c++) {
        assertThat((double) logits[row * classes + c]).isCloseTo(expected[c], within(1e-5));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("architectures")
  void gradientsMatchFiniteDifferences(Architecture architecture) {
    Network network = Network.random(architecture, 3);
    Pass pass = network.layout.pass(network.weights, ROWS);
    // An earlier batch must leave nothing behind.
    gradient(network, pass, Data.inputs(architecture, ROWS, 4));
    float[] inputs = Data.inputs(architecture, ROWS, 5);
    float[] gradient = gradient(network, pass, inputs);

    PlainNetwork plain = new PlainNetwork(network);
    SplittableRandom random = new SplittableRandom(6);
    for (Layer layer : network.layout.layers()) {
      double largest = 0;
      for (int trial = 0; trial < 12; trial++) {
        int row =
            trial < 3 ? layer.biasOffset() : layer.weightOffset(random.nextInt(layer.inputs()));
        int at = row + random.nextInt(layer.outputs());
        double step = 1e-7;
        plain.weights[at] += step;
        double above = loss(plain, architecture, inputs);
        plain.weights[at] -= 2 * step;
        double slope = (above - loss(plain, architecture, inputs)) / (2 * step);
        plain.weights[at] += step;
        assertThat((double) gradient[at])
            .as("%s at %d", layer.name(), at - layer.offset())
            .isCloseTo(slope, within(1e-6 + 1e-4 * Math.abs(slope)));
        largest = Math.max(largest, Math.abs(slope));
      }
      assertThat(largest).as("%s has a gradient to check", layer.name()).isGreaterThan(1e-5);
    }
  }

  private static float[] gradient(Network network, Pass pass, float[] inputs) {
    int classes = network.architecture().outputs();
    int width = Kernels.pad(classes);
    pass.weightsChanged();
    float[] logits = pass.forward(inputs, 0, network.architecture().inputs(), ROWS, Dropout.NONE);
    float[] dLogits = new float[ROWS * width];
    for (int row = 0; row < ROWS; row++) {
      RangeLoss.gradient(
          logits, row * width, classes, row % classes, end(row, classes), row + 1, dLogits);
    }
    float[] gradient = new float[network.weights.length];
    pass.backward(dLogits, gradient);
    return gradient;
  }

  private static double loss(PlainNetwork plain, Architecture architecture, float[] inputs) {
    int classes = architecture.outputs();
    double loss = 0;
    for (int row = 0; row < ROWS; row++) {
      double[] logits = plain.logits(inputs, row * architecture.inputs());
      double all = 0;
      double target = 0;
      for (int c = 0; c < classes; c++) {
        all += Math.exp(logits[c]);
        target += c >= row % classes && c < end(row, classes) ? Math.exp(logits[c]) : 0;
      }
      loss -= (row + 1) * Math.log(target / all);
    }
    return loss;
  }

  /** Every other target is a range of two classes. */
  private static int end(int row, int classes) {
    return Math.min(classes, row % classes + 1 + row % 2);
  }
}
