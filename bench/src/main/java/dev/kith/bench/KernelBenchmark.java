package dev.kith.bench;

import dev.kith.models.kernel.Kernels;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** The short loops of the feature code, and the processor's peak to hold all kernels against. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class KernelBenchmark extends Defaults {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final int WIDTH = 32;
  private static final int CALLS = 256;
  private static final int PEAK_MULTIPLY_ADDS = 192_000;

  private final float[] matrix = Rows.random(CALLS * WIDTH);
  private final float[] out = new float[CALLS * WIDTH];
  private final int[] rows = new SplittableRandom(1).ints(CALLS + 25, 0, CALLS).toArray();

  /** An operation sums 25 rows of 32 floats. */
  @Benchmark
  @OperationsPerInvocation(CALLS)
  public float[] sumRows() {
    for (int i = 0; i < CALLS; i++) {
      Kernels.sumRows(matrix, WIDTH, rows, i, i + 25, out, i * WIDTH);
    }
    return out;
  }

  /** An operation scales 32 floats and takes their logarithms. */
  @Benchmark
  @OperationsPerInvocation(CALLS)
  public float[] scaleAndLog() {
    for (int at = 0; at < out.length; at += WIDTH) {
      Kernels.scale(matrix, at, 9, out, at, WIDTH);
      Kernels.log1p(out, at, WIDTH);
    }
    return out;
  }

  /**
   * An operation is 1,000 multiply-adds, in twelve independent chains that never leave registers.
   */
  @Benchmark
  @OperationsPerInvocation(PEAK_MULTIPLY_ADDS / 1000)
  public float[] peak() {
    FloatVector x = FloatVector.fromArray(FLOATS, matrix, 0);
    FloatVector a = x.add(1), b = x.add(2), c = x.add(3), d = x.add(4), e = x.add(5), f = x.add(6);
    FloatVector g = x.sub(1), h = x.sub(2), i = x.sub(3), j = x.sub(4), k = x.sub(5), l = x.sub(6);
    for (int done = 0; done < PEAK_MULTIPLY_ADDS; done += 12 * FLOATS.length()) {
      a = x.fma(x, a);
      b = x.fma(x, b);
      c = x.fma(x, c);
      d = x.fma(x, d);
      e = x.fma(x, e);
      f = x.fma(x, f);
      g = x.fma(x, g);
      h = x.fma(x, h);
      i = x.fma(x, i);
      j = x.fma(x, j);
      k = x.fma(x, k);
      l = x.fma(x, l);
    }
    a.add(b)
        .add(c)
        .add(d)
        .add(e)
        .add(f)
        .add(g)
        .add(h)
        .add(i)
        .add(j)
        .add(k)
        .add(l)
        .intoArray(out, 0);
    return out;
  }
}
