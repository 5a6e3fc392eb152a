package dev.kith.combine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PreferenceFitTest {
  private static int choose(PreferenceFit fit, float... probabilities) {
    return Preference.choose(fit.fit().toArray(Preference[]::new), probabilities, 0);
  }

  @Test
  void aRareTypeWinsWhereItIsLikeliestToBeFound() {
    PreferenceFit fit = new PreferenceFit(2);
    for (int edge = 0; edge < 1000; edge++) {
      fit.add(edge < 50 ? new float[] {0.7f, 0.3f} : new float[] {0.99f, 0.01f}, 1);
    }
    assertThat(choose(fit, 0.7f, 0.3f)).isEqualTo(1);
    assertThat(choose(fit, 0.95f, 0.05f)).isZero();
  }

  @Test
  void aDoubtfulEdgeIsNotHandedToAHopelessType() {
    PreferenceFit fit = new PreferenceFit(4);
    for (int edge = 0; edge < 900; edge++) {
      float[] sure = {0.005f, 0.005f, 0.005f, 0.0001f};
      sure[edge % 3] = 0.9899f;
      fit.add(sure, 1);
    }
    assertThat(choose(fit, 0.399f, 0.3f, 0.3f, 0.001f)).isZero();
  }
}
