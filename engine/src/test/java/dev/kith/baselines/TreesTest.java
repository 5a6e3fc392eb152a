package dev.kith.baselines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.models.Examples;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TreesTest {
  /** The one feature is the type, which is never the third. */
  private record Parities(int size) implements Examples {
    @Override
    public void copyInputs(int example, float[] into, int offset) {
      into[offset] = firstClass(example);
    }

    @Override
    public int firstClass(int example) {
      return example % 2;
    }
  }

  private static float[] scoresOfOneAfter(int examples) {
    int[] all = IntStream.range(0, examples).toArray();
    float[] scores = new float[3];
    try (Trees trees =
        Trees.grow(new Parities(examples), all, new Boosting(1, 3, 20, 3, 1), () -> {})) {
      trees.score(new float[] {1}, 1, scores, 0);
    }
    return scores;
  }

  @Test
  void anEmptyFoldLeavesAllTypesEqual() {
    float[] scores = scoresOfOneAfter(0);
    assertThat(scores).containsOnly(scores[0]);
  }

  @Test
  void aTypeThatAFoldLacksComesLastWithAFiniteScore() {
    float[] scores = scoresOfOneAfter(40);
    assertThat(scores[0]).isLessThan(scores[1]);
    assertThat(scores[2]).isFinite().isLessThan(scores[0]);
  }
}
