package dev.kith.combine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.labels.Taxonomy;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalibrationFitTest {
  @ParameterizedTest
  @CsvSource({"0.5, false", "1.6, false", "0.7, true"})
  void recoversTheCalibrationThatDrewTheLabels(double sharpness, boolean oftenVague) {
    double[] biases = {0, -1.5, 0.5};
    Random random = new Random(1);
    CalibrationFit fit =
        new CalibrationFit(
            new Taxonomy(List.of("a", "b"), List.of(List.of(), List.of("x", "y"))), 1);
    for (int edge = 0; edge < 30_000; edge++) {
      int[] scores = random.ints(3, 0, 120).toArray();
      double[] odds = new double[3];
      Arrays.setAll(odds, c -> Math.exp(-sharpness * scores[c] / 32 + biases[c]));
      double draw = random.nextDouble(Arrays.stream(odds).sum());
      int label = draw < odds[0] ? 0 : draw < odds[0] + odds[1] ? 1 : 2;
      // Classes 1 and 2 are subtypes of one type, and half its labels do not say which.
      boolean vague = oftenVague && label > 0 && random.nextBoolean();
      fit.add(scores, vague ? 1 : label, vague ? 3 : label + 1, 1);
    }
    Calibration found = fit.fit(1);
    assertThat(found.sharpness()).isCloseTo(sharpness, within(0.05));
    for (int c = 1; c < 3; c++) {
      assertThat(found.biases().get(c) - found.biases().getFirst())
          .isCloseTo(biases[c], within(0.08));
    }
  }
}
