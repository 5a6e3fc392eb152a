package dev.kith.models.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.R064Store;

/** Every tile and every remainder, against ojAlgo. */
class MatMulTest {
  private static final float UNTOUCHED = 99;

  static {
    System.setProperty("shut.up.ojAlgo", "true");
  }

  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @CsvSource({
    "1,1,16",
    "7,3,48",
    "8,17,32",
    "9,2,16",
    "13,31,80",
    "23,11,128",
    "5,37,112",
    "27,131,128",
    "131,50,144",
    "520,17,64"
  })
  void matchesOjAlgo(int rows, int depth, int width) {
    float[] data = floats(500);
    int[] starts = random.ints(rows, 0, 250).toArray();
    int[] steps = random.ints(depth, 0, 250).toArray();
    Gather a = new Gather(rows + 2, steps);
    a.reset(data, 0);
    for (int start : starts) {
      a.addRows(start, 0, 1);
    }
    float[] b = floats(3 + (Math.max(rows, depth) + 1) * width);
    MatrixStore<Double> left = matrix(data, rows, depth, (i, j) -> starts[i] + steps[j]);
    MatMul matMul = MatMul.create();

    float[] c = untouched(rows * width + 1);
    matMul.product(a, b, width, c);
    check(c, 0, left.multiply(matrix(b, depth, width, (i, j) -> i * width + j)));

    c = untouched(5 + depth * width + 1);
    matMul.transposedProduct(a, b, width, c, 5);
    check(c, 5, left.transpose().multiply(matrix(b, rows, width, (i, j) -> i * width + j)));

    int first = rows / 3;
    c = untouched(rows * width + 1);
    matMul.affine(a, first, b, 3, width, c);
    MatrixStore<Double> affine =
        left.multiply(matrix(b, depth, width, (i, j) -> 3 + i * width + j))
            .add(matrix(b, rows, width, (_, j) -> 3 + depth * width + j));
    check(c, first * width, affine.offsets(first, 0));
  }

  private static void check(float[] actual, int offset, MatrixStore<Double> expected) {
    int width = expected.getColDim();
    double worst = 0;
    for (int i = 0; i < actual.length; i++) {
      int at = i - offset;
      boolean inside = at >= 0 && at < expected.size();
      double value = inside ? expected.doubleValue(at / width, at % width) : UNTOUCHED;
      worst = Math.max(worst, Math.abs(actual[i] - value));
    }
    assertThat(worst).isLessThan(1e-4);
  }

  private static R064Store matrix(float[] data, int rows, int columns, IntBinaryOperator at) {
    R064Store matrix = R064Store.FACTORY.make(rows, columns);
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < columns; j++) {
        matrix.set(i, j, (double) data[at.applyAsInt(i, j)]);
      }
    }
    return matrix;
  }

  private float[] floats(int n) {
    float[] x = new float[n];
    for (int i = 0; i < n; i++) {
      x[i] = 2 * random.nextFloat() - 1;
    }
    return x;
  }

  private static float[] untouched(int n) {
    float[] x = new float[n];
    Arrays.fill(x, UNTOUCHED);
    return x;
  }
}
