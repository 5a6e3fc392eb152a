package dev.kith.models.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Whole arrays are compared, so that a write outside the stretch shows. */
class KernelsTest {
  private final SplittableRandom random = new SplittableRandom(1);

  private float[] floats(int n) {
    float[] x = new float[n];
    for (int i = 0; i < n; i++) {
      x[i] = 10 * random.nextFloat();
    }
    return x;
  }

  @Test
  void padsToSixteen() {
    assertThat(IntStream.of(0, 1, 16, 17, 50).map(Kernels::pad)).containsExactly(0, 16, 16, 32, 64);
  }

  @Test
  void elementwiseKernelsMatchPlainLoopsAtEveryLength() {
    for (int n = 0; n <= 67; n++) {
      for (int slack : new int[] {0, 20}) {
        float[] x = floats(3 + n + slack);
        float[] actual = floats(5 + n + slack);
        float[] expected = actual.clone();

        Kernels.add(x, 3, actual, 5, n);
        for (int i = 0; i < n; i++) {
          expected[5 + i] += x[3 + i];
        }
        assertThat(actual).isEqualTo(expected);

        float[] y = floats(2 + n + slack);
        Kernels.addProducts(x, 3, y, 2, actual, 5, n);
        for (int i = 0; i < n; i++) {
          expected[5 + i] += x[3 + i] * y[2 + i];
        }
        assertThat(actual).isEqualTo(expected);

        Kernels.scale(x, 3, 0.3f, actual, 5, n);
        Kernels.scale(actual, 5, 7, actual, 5, n);
        for (int i = 0; i < n; i++) {
          expected[5 + i] = x[3 + i] * 0.3f * 7;
        }
        assertThat(actual).isEqualTo(expected);

        Kernels.log1p(actual, 5, n);
        for (int i = 0; i < n; i++) {
          expected[5 + i] = Kernels.log1p(expected[5 + i]);
        }
        assertThat(actual).isEqualTo(expected);
      }
    }
  }

  @Test
  void sumsRowsInOrder() {
    for (int width = 16; width <= 112; width += 16) {
      for (int count : new int[] {0, 1, 2, 31}) {
        float[] matrix = floats(13 * width);
        int[] rows = random.ints(count + 3, 0, 13).toArray();
        float[] actual = floats(width + 9);
        float[] expected = actual.clone();
        Arrays.fill(expected, 7, 7 + width, 0);
        for (int i = 2; i < 2 + count; i++) {
          for (int column = 0; column < width; column++) {
            expected[7 + column] += matrix[rows[i] * width + column];
          }
        }
        Kernels.sumRows(matrix, width, rows, 2, 2 + count, actual, 7);
        assertThat(actual).isEqualTo(expected);
      }
    }
  }

  @Test
  void log1pIsAccurateOverItsWholeRange() {
    float[] x = new float[20_000];
    for (int i = 0; i < x.length; i++) {
      x[i] = i % 2 == 0 ? (float) Math.pow(10, random.nextDouble(-30, 38)) : 4 * random.nextFloat();
    }
    float[] y = x.clone();
    Kernels.log1p(y, 0, y.length);
    double worst = 0;
    for (int i = 0; i < x.length; i++) {
      worst = Math.max(worst, Math.abs(y[i] / Math.log1p(x[i]) - 1));
    }
    assertThat(worst).isLessThan(1e-5);
    assertThat(Kernels.log1p(0)).isZero();
  }

  @Test
  void dropoutKeepsTheMeanAndItsMasksAreIndependent() {
    int n = 100_003;
    float[] first = new float[n];
    Arrays.fill(first, 1);
    float[] second = first.clone();
    Activations.dropout(first, n, 0.2f, random.nextInt());
    Activations.dropout(second, n, 0.2f, random.nextInt());

    assertThat(IntStream.range(0, n).mapToDouble(i -> first[i]).sum())
        .isCloseTo(n, withinPercentage(1));
    double acrossKeys = IntStream.range(0, n).filter(i -> first[i] + second[i] == 0).count();
    double alongside = IntStream.range(1, n).filter(i -> first[i] + first[i - 1] == 0).count();
    assertThat(acrossKeys / n).isCloseTo(0.04, within(0.003));
    assertThat(alongside / n).isCloseTo(0.04, within(0.003));
  }

  @Test
  void gradientPassesOnlyWhereAUnitWasActiveAndKept() {
    float[] gradient = {1, 2, 3, 4};
    Activations.backward(new float[] {0.5f, 0, 7, 0}, gradient, 3, 0.5f);
    assertThat(gradient).containsExactly(2, 0, 6, 4);
  }
}
