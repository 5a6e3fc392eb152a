package dev.kith.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class RanksTest {
  @Test
  void aucOrdersNegativeScoresAndTiesBothZeros() {
    // Of the six pairs, -1 beats -2, and 0 beats -2 and -0.5 and ties with -0.
    assertThat(new Ranks(new float[] {-1, 0}, new float[] {-2, -0.5f, -0f}).auc())
        .isEqualTo(3.5 / 6);
  }

  @Test
  void equalScoresShareTheirRank() {
    // From the top: +, then + and - tied, then -, +, -.
    Ranks ranks = new Ranks(new float[] {2, 5, 4}, new float[] {4, 1, 3});
    assertThat(ranks.auc()).isCloseTo((3 + 2.5 + 1) / 9, within(1e-12));
    assertThat(ranks.averagePrecision()).isCloseTo((1 + 2 / 3.0 + 3 / 5.0) / 3, within(1e-12));
  }
}
