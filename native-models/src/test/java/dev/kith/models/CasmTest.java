package dev.kith.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.models.Casm.Design;
import dev.kith.models.Casm.Encoder;
import dev.kith.models.Casm.Pooling;
import dev.kith.models.kernel.Kernels;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** CASM and its variants, forward and backward, against {@link PlainCasm}. */
class CasmTest {
  private static final int ROWS = 5;
  private static final int CLASSES = 3;
  private static final Casm WHOLE = shape(Design.WHOLE);

  private static Casm shape(Design design) {
    return new Casm(
        new Casm.Tokens(4, List.of(List.of(0), List.of(1, 2, 3), List.of(2, 1), List.of(3, 0, 1))),
        new Casm.Tokens(4, List.of(List.of(0, 2), List.of(1, 2, 3), List.of(3))),
        new Casm.Inputs(5, 2, 2, 5, 3),
        design,
        design.tuned() ? List.of(20, 9) : List.of(),
        CLASSES);
  }

  static Stream<Design> designs() {
    return Stream.of(
        Design.WHOLE,
        new Design(true, false, Encoder.BIDIRECTIONAL, Pooling.SELF_ATTENTION),
        new Design(true, true, Encoder.BIDIRECTIONAL, Pooling.MEAN_MAX),
        new Design(true, true, Encoder.LINEAR, Pooling.USER_ATTENTION),
        new Design(true, false, Encoder.LSTM, Pooling.MAX),
        new Design(true, false, Encoder.LSTM, Pooling.CONVOLUTION),
        new Design(false, false, Encoder.LINEAR, Pooling.MEAN));
  }

  /** Weights large enough that nothing is nearly linear. */
  private static Network network(Design design) {
    Network network = Network.random(shape(design), 1);
    Kernels.scale(network.weights, 0, 2, network.weights, 0, network.weights.length);
    return network;
  }

  @ParameterizedTest
  @MethodSource("designs")
  void logitsMatchTheEquations(Design design) {
    Network network = network(design);
    int rows = 140;
    float[] inputs = Data.inputs(WHOLE, rows, 2);
    float[] logits = new float[rows * CLASSES];
    network.scorer().logits(inputs, 0, WHOLE.inputs(), rows, logits, 0, CLASSES);

    PlainCasm plain = new PlainCasm(network);
    for (int row = 0; row < rows; row += 3) {
      double[] expected = plain.logits(inputs, row * WHOLE.inputs());
      float[] alone = new float[CLASSES];
      if (row % 45 == 0) {
        network.scorer().logits(inputs, row * WHOLE.inputs(), 0, 1, alone, 0, 0);
        assertThat(alone).isEqualTo(Arrays.copyOfRange(logits, row * CLASSES, (row + 1) * CLASSES));
      }
      for (int c = 0; c < CLASSES; c++) {
        assertThat((double) logits[row * CLASSES + c]).isCloseTo(expected[c], within(5e-5));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("designs")
  void gradientsMatchFiniteDifferences(Design design) {
    Network network = network(design);
    Pass pass = network.layout.pass(network.weights, ROWS);
    float[] gradient = new float[network.weights.length];
    // An earlier batch must leave nothing behind.
    backward(pass, Data.inputs(WHOLE, ROWS, 4), gradient);
    float[] inputs = Data.inputs(WHOLE, ROWS, 5);
    backward(pass, inputs, gradient);

    PlainCasm plain = new PlainCasm(network);
    SplittableRandom random = new SplittableRandom(6);
    for (Layer layer : network.layout.layers()) {
      if (!design.tuned() && layer.name().matches("amounts|dates|similar")) {
        assertThat(Arrays.copyOfRange(gradient, layer.offset(), layer.end())).containsOnly(0);
        continue;
      }
      double largest = 0;
      for (int trial = 0; trial < 10; trial++) {
        int row =
            trial == 0 ? layer.biasOffset() : layer.weightOffset(random.nextInt(layer.inputs()));
        int at = row + random.nextInt(layer.outputs());
        double step = 1e-7;
        plain.weights[at] += step;
        double above = loss(plain, inputs);
        plain.weights[at] -= 2 * step;
        double slope = (above - loss(plain, inputs)) / (2 * step);
        plain.weights[at] += step;
        assertThat((double) gradient[at])
            .as("%s at %d", layer.name(), at - layer.offset())
            .isCloseTo(slope, within(2e-6 + 1e-3 * Math.abs(slope)));
        largest = Math.max(largest, Math.abs(slope));
      }
      assertThat(largest).as("%s has a gradient to check", layer.name()).isGreaterThan(1e-5);
    }
  }

  private static void backward(Pass pass, float[] inputs, float[] gradient) {
    int width = Kernels.pad(CLASSES);
    pass.weightsChanged();
    float[] logits = pass.forward(inputs, 0, WHOLE.inputs(), ROWS, Dropout.NONE);
    float[] dLogits = new float[ROWS * width];
    for (int row = 0; row < ROWS; row++) {
      RangeLoss.gradient(
          logits, row * width, CLASSES, row % CLASSES, row % CLASSES + 1, 1, dLogits);
    }
    pass.backward(dLogits, gradient);
  }

  private static double loss(PlainCasm plain, float[] inputs) {
    double loss = 0;
    for (int row = 0; row < ROWS; row++) {
      double[] logits = plain.logits(inputs, row * WHOLE.inputs());
      loss += Math.log(Arrays.stream(logits).map(Math::exp).sum()) - logits[row % CLASSES];
    }
    return loss;
  }

  @Test
  void attentionIsTheMeanOfTheHeads() {
    Network network = network(Design.WHOLE);
    float[] example = Data.inputs(WHOLE, 1, 7);
    example[WHOLE.widths().lengthAt()] = 4;
    PlainCasm plain = new PlainCasm(network);
    plain.logits(example, 0);

    float[] attention = network.attention(example);
    assertThat(attention).hasSize(4);
    for (int step = 0; step < 4; step++) {
      assertThat((double) attention[step]).isCloseTo(plain.attention[step], within(1e-5));
    }
  }

  @Test
  void learnsOrderAlikeOnAnyThreadsAndSurvivesItsFile() throws IOException {
    Data data = new Data(WHOLE, 600, 8, CasmTest::endsHigh);
    for (float[] row : data.rows) {
      // Far from standard, which training must undo for the query as well as the head.
      row[3] = 500 + 100 * row[3];
    }
    Recipe recipe = new Recipe(130, 0.01, 0, 0.05, 0, 60, 1);
    Network network = Training.fit(WHOLE, data, recipe, Runner.SERIAL);
    assertThat(data.accuracy(network)).isGreaterThan(0.95);
    try (Threads threads = new Threads(2)) {
      assertThat(Training.fit(WHOLE, data, recipe, threads).weights).isEqualTo(network.weights);
    }

    ByteArrayOutputStream file = new ByteArrayOutputStream();
    new ModelFile(Map.of("casm", network), Map.of()).write(file);
    Network read =
        ModelFile.read(new ByteArrayInputStream(file.toByteArray())).networks().get("casm");
    assertThat(read.architecture()).isEqualTo(WHOLE);
    assertThat(data.accuracy(read)).isEqualTo(data.accuracy(network));
  }

  /** Whether the last amount is a high one; too short a sequence is a class of its own. */
  private static int endsHigh(float[] row) {
    Casm.Inputs widths = WHOLE.widths();
    int length = (int) row[widths.lengthAt()];
    return length < 2 ? 2 : row[widths.eventAt(length - 1)] > 1 ? 1 : 0;
  }
}
