package dev.kith.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.api.Scores;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WeightedScorecardTest {
  @Test
  void anIntegerWeightScoresLikeRepeatedRows() {
    Random random = new Random(1);
    Scorecard weighted = new Scorecard(List.of("a", "b"));
    Scorecard repeated = new Scorecard(List.of("a", "b"));
    for (int row = 0; row < 200; row++) {
      float probability = random.nextInt(11) / 10f;
      float[] probabilities = {1 - probability, probability};
      int truth = random.nextFloat() < probability ? 1 : 0;
      int weight = 1 + random.nextInt(3 + 4 * truth);
      weighted.addWeighted(truth, Math.round(probability), probabilities, row, weight);
      weighted.countLabel();
      for (int copy = 0; copy < weight; copy++) {
        repeated.add(truth, Math.round(probability), probabilities, 0, row);
      }
    }

    Scores actual = weighted.scores();
    Scores expected = repeated.scores();

    assertThat(actual.rows()).isEqualTo(200);
    assertThat(actual.types().stream().mapToLong(Scores.OfType::support).sum()).isEqualTo(200);
    assertThat(actual.macroF1()).isEqualTo(expected.macroF1());
    assertThat(actual.macroAuc()).isEqualTo(expected.macroAuc());
    assertThat(actual.crossEntropy()).isCloseTo(expected.crossEntropy(), within(1e-9));
    assertThat(actual.calibrationError()).isCloseTo(expected.calibrationError(), within(0.002));
    assertThat(weighted.macroF1Interval(1)).isEqualTo(repeated.macroF1Interval(1));
  }
}
