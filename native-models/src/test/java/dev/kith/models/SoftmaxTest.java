package dev.kith.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SoftmaxTest {
  @Test
  void matchesDoublePrecision() {
    SplittableRandom random = new SplittableRandom(1);
    for (int n = 1; n <= 50; n++) {
      float[] logits = new float[n + 2];
      double sum = 0;
      for (int i = 1; i <= n; i++) {
        logits[i] = (float) random.nextDouble(-15, 15);
        sum += Math.exp(logits[i]);
      }
      float[] p = logits.clone();
      Softmax.apply(p, 1, n);
      assertThat((double) Softmax.logSumExp(logits, 1, n)).isCloseTo(Math.log(sum), within(1e-5));
      for (int i = 1; i <= n; i++) {
        assertThat((double) p[i]).isCloseTo(Math.exp(logits[i]) / sum, withinPercentage(1e-3));
      }
      assertThat(new float[] {p[0], p[n + 1]}).containsOnly(0);
    }
  }

  @Test
  void extremeLogitsStayFinite() {
    float[] p = {1e30f, -1e30f, Float.NEGATIVE_INFINITY};
    Softmax.apply(p, 0, 3);
    assertThat(p[0]).isEqualTo(1);
    assertThat(p[1]).isEqualTo(p[2]).isPositive().isLessThan(1e-20f);

    assertThat(Softmax.logSumExp(new float[] {5000, -5000}, 0, 2)).isEqualTo(5000);
  }
}
