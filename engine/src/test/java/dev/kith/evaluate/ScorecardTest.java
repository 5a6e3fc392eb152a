package dev.kith.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.Gson;
import dev.kith.api.Interval;
import dev.kith.api.Scores;
import java.util.List;
import java.util.SplittableRandom;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class ScorecardTest {
  private static final Offset<Double> CLOSE = within(1e-6);
  private static final List<String> TWO = List.of("a", "b");

  /** Has tied probabilities, untyped rows, and a type that never occurs. */
  private static Scorecard awkward() {
    Scorecard card = new Scorecard(List.of("a", "b", "c", "d"));
    int[] cycle = {0, 0, 0, 1, 1, 2, 0};
    for (int i = 0; i < 500; i++) {
      int truth = cycle[i % 7];
      float[] row = new float[5];
      float sum = 0;
      int best = 0;
      for (int k = 0; k < 4; k++) {
        row[1 + k] = 1 + (i * (k + 3) + k * k) % 5 + (k == truth && i % 3 != 0 ? 3 : 0);
        sum += row[1 + k];
        best = row[1 + k] > row[1 + best] ? k : best;
      }
      for (int k = 0; k < 4; k++) {
        row[1 + k] /= sum;
      }
      card.add(truth, i % 23 == 0 ? Scorecard.UNTYPED : best, row, 1, i / 10);
    }
    return card;
  }

  @Test
  void agreesWithScikitLearn() {
    Scorecard card = awkward();
    Scores scores = card.scores();
    assertThat(scores.rows()).isEqualTo(500);
    assertThat(scores.untyped()).isEqualTo(22);
    assertThat(scores.macroF1()).isCloseTo(0.59891955, CLOSE);
    assertThat(scores.accuracy()).isCloseTo(0.606, CLOSE);
    assertThat(scores.macroAuc()).isCloseTo(0.83038023, CLOSE);
    assertThat(scores.crossEntropy()).isCloseTo(1.20515096, CLOSE);
    assertThat(scores.calibrationError()).isCloseTo(0.25697710, CLOSE);
    assertThat(scores.types().stream().mapToDouble(Scores.OfType::precision).toArray())
        .containsExactly(new double[] {0.92134831, 0.76190476, 0.3025641, 0}, CLOSE);
    assertThat(scores.types().stream().mapToDouble(Scores.OfType::recall).toArray())
        .containsExactly(new double[] {0.57142857, 0.56338028, 0.83098592, 0}, CLOSE);
    assertThat(scores.types().stream().mapToDouble(Scores.OfType::f1).toArray())
        .containsExactly(new double[] {0.70537634, 0.64777328, 0.44360902, 0}, CLOSE);
    assertThat(scores.types().stream().map(Scores.OfType::support))
        .containsExactly(287L, 142L, 71L, 0L);
    assertThat(scores.confusion())
        .hasToString("[[164, 20, 90, 0], [10, 80, 46, 0], [4, 5, 59, 0], [0, 0, 0, 0]]");
    assertThat(card.majorityMacroF1()).isCloseTo(0.24311732, CLOSE);
    assertThat(card.majorityAccuracy()).isCloseTo(0.574, CLOSE);
  }

  @Test
  void scoresSurviveJsonEvenWhereTheyAreUndefined() {
    Scorecard oneType = new Scorecard(TWO);
    oneType.add(0, Scorecard.UNTYPED, new float[] {0, 1}, 0, 0);
    Scorecard noProbabilities = new Scorecard(TWO);
    noProbabilities.add(0, 0, 0);
    noProbabilities.add(1, 0, 0);
    Gson gson = new Gson();
    for (Scorecard card : List.of(new Scorecard(TWO), oneType, noProbabilities)) {
      Scores scores = card.scores();
      assertThat(scores.macroAuc()).isNull();
      assertThat(scores.calibrationError()).isNull();
      assertThat(gson.fromJson(gson.toJson(scores), Scores.class)).isEqualTo(scores);
      assertThat(card.macroF1Interval(1)).isEqualTo(new Interval(0, 1));
    }
  }

  /** With two even types F1 is near accuracy, whose variance over n groups is p(1-p)/n. */
  @Test
  void intervalFollowsTheGroupsAndNotTheRows() {
    for (int groups : new int[] {400, 100_000}) {
      SplittableRandom random = new SplittableRandom(groups);
      Scorecard card = new Scorecard(TWO);
      for (int group = 0; group < groups; group++) {
        boolean right = random.nextDouble() < 0.8;
        for (int row = 0; row < 4; row++) {
          card.add(row % 2, right ? row % 2 : 1 - row % 2, group * 7);
        }
      }
      Interval interval = card.macroF1Interval(3);
      double width = 2 * 1.96 * Math.sqrt(0.8 * 0.2 / groups);
      assertThat(interval.high() - interval.low()).isCloseTo(width, within(0.15 * width));
      assertThat(card.scores().macroF1()).isBetween(interval.low(), interval.high());
      assertThat(card.macroF1Interval(3)).isEqualTo(interval);
    }
  }
}
