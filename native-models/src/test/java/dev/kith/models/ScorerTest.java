package dev.kith.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Isolated
class ScorerTest {
  static Stream<Architecture> architectures() {
    return Stream.of(new Mlp(23, List.of(40, 17), 3), new CommCnn(20, 5, 3));
  }

  @ParameterizedTest
  @MethodSource("architectures")
  void aRowDependsOnNothingAroundIt(Architecture architecture) {
    int rows = 53;
    int width = architecture.inputs();
    float[] packed = Data.inputs(architecture, rows, 1);
    float[] spaced = new float[2 + rows * (width + 3)];
    Arrays.fill(spaced, Float.NaN);
    float[] expected = new float[1 + rows * 5];
    Scorer scorer = Network.random(architecture, 2).scorer();
    for (int row = rows - 1; row >= 0; row--) {
      System.arraycopy(packed, row * width, spaced, 2 + row * (width + 3), width);
      scorer.logits(packed, row * width, width, 1, expected, 1 + row * 5, 3);
    }

    float[] actual = new float[expected.length];
    scorer.logits(spaced, 2, width + 3, rows, actual, 1, 5);
    scorer.logits(spaced, 2, width + 3, 0, actual, 0, 5);
    assertThat(actual).isEqualTo(expected).doesNotContain(Float.NaN);
  }

  @ParameterizedTest
  @MethodSource("architectures")
  void allocatesNothingOnceCompiled(Architecture architecture) {
    Scorer scorer = Network.random(architecture, 1).scorer();
    float[] inputs = Data.inputs(architecture, 30, 2);
    float[] logits = new float[30 * 3];
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long giveUp = threads.getCurrentThreadCpuTime() + 30_000_000_000L;
    long allocated;
    do {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 20; i++) {
        scorer.logits(inputs, 0, architecture.inputs(), 30, logits, 0, 3);
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    } while (allocated > 0 && threads.getCurrentThreadCpuTime() < giveUp);
    assertThat(allocated).isZero();
  }
}
