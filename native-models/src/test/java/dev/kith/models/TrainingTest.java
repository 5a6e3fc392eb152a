package dev.kith.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;

class TrainingTest {
  private static final Mlp MLP = new Mlp(6, List.of(24), 3);

  private static Recipe recipe(int batch, int steps) {
    return new Recipe(batch, 0.02, 0.01, 0.1, 0.02, steps, 7);
  }

  private static int sign(float[] x) {
    return x[0] + x[1] > 0 ? 1 : 0;
  }

  @Test
  void sameWeightsOnAnyNumberOfThreads() {
    for (Architecture architecture : List.of(MLP, new CommCnn(4, 3, 2))) {
      Data data = new Data(architecture, 400, 1, TrainingTest::sign);
      Network serial = Training.fit(architecture, data, recipe(301, 5), Runner.SERIAL);
      for (int count : new int[] {2, 7}) {
        try (Threads threads = new Threads(count)) {
          assertThat(Training.fit(architecture, data, recipe(301, 5), threads).weights)
              .isEqualTo(serial.weights);
          assertThat(threads.steps).hasValue(5);
        }
      }
    }
  }

  @Test
  void instalmentsChangeNothing() {
    Data data = new Data(MLP, 100, 1, TrainingTest::sign);
    Training training =
        new Training(
            Training.start(MLP, recipe(32, 50).seed()),
            data,
            Sample.where(data, _ -> true),
            recipe(32, 50));
    for (int steps : new int[] {1, 20, 21, 50}) {
      training.advanceTo(steps, Runner.SERIAL, Runner.SERIAL);
      assertThat(training.network().weights)
          .isEqualTo(Training.fit(MLP, data, recipe(32, steps), Runner.SERIAL).weights);
    }
  }

  @Test
  void adamTakesTheTextbookSteps() {
    Adam adam = new Adam(new float[] {1, 0}, new Recipe(1, 0.1, 0.5, 0, 0, 3, 0));
    double weight = 1, mean = 0, square = 0, weighted = 0, total = 0;
    for (int t = 1; t <= 20; t++) {
      float g = (float) Math.sin(t);
      adam.step(new float[] {g, 0});
      mean = 0.9 * mean + 0.1 * g;
      square = 0.999 * square + 0.001 * g * g;
      double step = mean / (1 - Math.pow(0.9, t)) / Math.sqrt(square / (1 - Math.pow(0.999, t)));
      weight -= 0.1 * (0.5 * weight + step);
      double importance = (double) t * (t + 1) * (t + 2) * (t + 3) * (t + 4);
      weighted += importance * weight;
      total += importance;
      assertThat((double) adam.weights[0]).isCloseTo(weight, within(1e-5));
      assertThat((double) adam.average[0]).isCloseTo(weighted / total, within(1e-5));
    }
    assertThat(adam.average[1]).as("padding").isZero();
  }

  @Test
  void takesRawFeaturesAndIgnoresConstantOnes() {
    Data data = new Data(MLP, 600, 1, TrainingTest::sign);
    for (float[] row : data.rows) {
      row[0] = 5000 + 300 * row[0];
      row[1] = 0.01f * row[1];
      row[2] = 1234.5f;
      row[3] = 1 + 1e-7f * row[3];
    }
    Network network = Training.fit(MLP, data, recipe(64, 150), Runner.SERIAL);
    assertThat(data.accuracy(network)).isGreaterThan(0.96);

    for (float[] row : data.rows) {
      row[2] = -1e6f;
      row[3] += 1e-4f;
    }
    assertThat(data.accuracy(network)).isGreaterThan(0.96);
  }

  @Test
  void weightsAndRangesGiveTheMaximumLikelihoodShares() {
    // Class 0 weighs 2 of 10. Of the rest, the labels that tell 1 from 2 do so at 1 to 3.
    Mlp prior = Mlp.logistic(1, 3);
    Data data = new Data(prior, 5, 1, _ -> 0);
    int[][] targets = {{0, 1, 2}, {1, 2, 1}, {2, 3, 3}, {1, 3, 4}, {0, 1, 0}};
    for (int i = 0; i < targets.length; i++) {
      data.rows[i][0] = 0;
      data.first[i] = targets[i][0];
      data.end[i] = targets[i][1];
      data.weights[i] = targets[i][2];
    }
    Network network =
        Training.fit(prior, data, new Recipe(8, 0.05, 0, 0, 0, 300, 1), Runner.SERIAL);
    assertThat(Data.probabilities(network.scorer(), new float[1], 3))
        .containsExactly(new float[] {0.2f, 0.2f, 0.6f}, within(0.005f));
  }

  @Test
  void commCnnLearnsFromMembersAndPadding() {
    CommCnn shape = new CommCnn(8, 3, 2);
    ToIntFunction<float[]> large = x -> x[12] != 0 && x[0] > 0 ? 1 : 0;
    Recipe recipe = new Recipe(32, 0.01, 0, 0, 0, 250, 1);
    Network network = Training.fit(shape, new Data(shape, 2000, 1, large), recipe, Runner.SERIAL);
    assertThat(new Data(shape, 500, 2, large).accuracy(network)).isGreaterThan(0.9);
  }

  @Test
  void refusesBadExamples() {
    Data data = new Data(MLP, 20, 1, TrainingTest::sign);
    data.label(4, 3);
    assertThatThrownBy(() -> Training.fit(MLP, data, recipe(8, 5), Runner.SERIAL))
        .hasMessage("example 4 has the classes [3, 4)");
    data.label(4, 0);
    data.rows[9][2] = Float.NaN;
    assertThatThrownBy(() -> Training.fit(MLP, data, recipe(8, 5), Runner.SERIAL))
        .hasMessageStartingWith("input 2 is not finite");
  }

  @Test
  void stopsSoonAfterCancellation() {
    Data data = new Data(MLP, 20, 1, TrainingTest::sign);
    try (Threads threads = new Threads(1)) {
      threads.cancelAfter = 40;
      assertThatThrownBy(() -> Training.fit(MLP, data, recipe(8, Integer.MAX_VALUE), threads))
          .isInstanceOf(CancellationException.class);
      assertThat(threads.steps).hasValueLessThan(60);
    }
  }
}
