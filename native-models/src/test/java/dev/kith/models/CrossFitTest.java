package dev.kith.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CrossFitTest {
  private static final Mlp MLP = new Mlp(6, List.of(32, 16), 2);
  private static final Recipe RECIPE = new Recipe(64, 0.01, 0.01, 0.1, 0, 400, 1);

  private static int xor(float[] x) {
    return x[0] * x[1] > 0 ? 1 : 0;
  }

  private static int[] folds(int size, int folds) {
    return IntStream.range(0, size).map(i -> i % folds).toArray();
  }

  @Test
  void everyNetworkLearnsTheRule() {
    Data data = new Data(MLP, 1500, 1, CrossFitTest::xor);
    CrossFit.Result result = CrossFit.fit(MLP, data, folds(1500, 3), 3, RECIPE, Runner.SERIAL);

    Data fresh = new Data(MLP, 500, 2, CrossFitTest::xor);
    assertThat(fresh.accuracy(result.whole())).isGreaterThan(0.93);
    assertThat(result.heldOut()).hasSize(3).allMatch(network -> fresh.accuracy(network) > 0.9);
  }

  @Test
  void stopsEarlyOnNoiseAndKeepsTheBestCheckpoint() {
    Data data = new Data(MLP, 300, 1, x -> Float.floatToIntBits(x[0]) & 1);
    Recipe endless = new Recipe(64, 0.01, 0, 0, 0, 1_000_000, 1);
    CrossFit.Result result = CrossFit.fit(MLP, data, folds(300, 3), 3, endless, Runner.SERIAL);

    assertThat(result.curve().getLast().steps()).isLessThan(200);
    CrossFit.Checkpoint best =
        result.curve().stream()
            .min(Comparator.comparingDouble(CrossFit.Checkpoint::loss))
            .orElseThrow();
    assertThat(result.steps()).isEqualTo(best.steps());
    assertThat(best.loss()).isCloseTo(Math.log(2), within(0.05));
    Recipe asLong = new Recipe(64, 0.01, 0, 0, 0, result.steps(), 1);
    assertThat(result.whole().weights)
        .isEqualTo(Training.fit(MLP, data, asLong, Runner.SERIAL).weights);
  }

  @Test
  void aHeldOutNetworkKnowsNothingOfItsFold() {
    Recipe oneCheckpoint = new Recipe(64, 0.01, 0, 0.1, 0.1, 15, 1);
    Data data = new Data(MLP, 300, 1, CrossFitTest::xor);
    CrossFit.Result before =
        CrossFit.fit(MLP, data, folds(300, 3), 3, oneCheckpoint, Runner.SERIAL);
    for (int i = 1; i < 300; i += 3) {
      data.label(i, 0);
      data.rows[i][0] += 100;
      data.weights[i] = 9;
    }
    CrossFit.Result after = CrossFit.fit(MLP, data, folds(300, 3), 3, oneCheckpoint, Runner.SERIAL);

    assertThat(after.heldOut().get(1).weights).isEqualTo(before.heldOut().get(1).weights);
    assertThat(after.heldOut().get(0).weights).isNotEqualTo(before.heldOut().get(0).weights);
  }

  @Test
  void aFoldDoesNotChooseItsOwnCheckpoint() {
    // The small fold 0 has every label flipped. Its own loss is least at the first checkpoint.
    Data data = new Data(MLP, 1500, 1, CrossFitTest::xor);
    int[] folds = IntStream.range(0, 1500).map(i -> i < 60 ? 0 : 1 + i % 2).toArray();
    for (int i = 0; i < 60; i++) {
      data.label(i, 1 - data.first[i]);
    }
    CrossFit.Result result = CrossFit.fit(MLP, data, folds, 3, RECIPE, Runner.SERIAL);

    Scorer scorer = result.heldOut().getFirst().scorer();
    assertThat(Data.probabilities(scorer, new float[] {1, 1, 0, 0, 0, 0}, 2)[1])
        .isGreaterThan(0.99f);
  }

  @Test
  void sameResultOnAnyNumberOfThreads() {
    Data data = new Data(MLP, 300, 1, CrossFitTest::xor);
    CrossFit.Result serial = CrossFit.fit(MLP, data, folds(300, 3), 3, RECIPE, Runner.SERIAL);
    for (int count : new int[] {2, 7}) {
      try (Threads threads = new Threads(count)) {
        CrossFit.Result result = CrossFit.fit(MLP, data, folds(300, 3), 3, RECIPE, threads);
        assertThat(result.curve()).isEqualTo(serial.curve());
        assertThat(result.whole().weights).isEqualTo(serial.whole().weights);
        for (int fold = 0; fold < 3; fold++) {
          assertThat(result.heldOut().get(fold).weights)
              .isEqualTo(serial.heldOut().get(fold).weights);
        }
        assertThat(threads.steps).hasValueBetween(4L * result.steps(), 4L * RECIPE.maxSteps());
      }
    }
  }

  @Test
  void copesWithEverythingInOneFold() {
    Data data = new Data(MLP, 300, 1, CrossFitTest::xor);
    CrossFit.Result result = CrossFit.fit(MLP, data, new int[300], 3, RECIPE, Runner.SERIAL);

    assertThat(Data.probabilities(result.heldOut().getFirst().scorer(), data.rows[0], 2))
        .containsExactly(0.5f, 0.5f);
    assertThat(data.accuracy(result.heldOut().getLast())).isGreaterThan(0.9);
    assertThat(data.accuracy(result.whole())).isGreaterThan(0.9);
  }

  @Test
  void copesWithAClassInOneFoldOnlyAndWithNoExamples() {
    Data data = new Data(MLP, 4, 1, _ -> 0);
    data.label(3, 1);
    CrossFit.Result result = CrossFit.fit(MLP, data, folds(4, 3), 3, RECIPE, Runner.SERIAL);
    assertThat(result.curve()).allMatch(checkpoint -> Double.isFinite(checkpoint.loss()));

    Data none = new Data(MLP, 0, 1, _ -> 0);
    Network whole = CrossFit.fit(MLP, none, new int[0], 3, RECIPE, Runner.SERIAL).whole();
    assertThat(Data.probabilities(whole.scorer(), data.rows[0], 2)).containsExactly(0.5f, 0.5f);
  }
}
