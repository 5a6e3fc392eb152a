package dev.kith.bench;

import dev.kith.models.kernel.Gather;
import dev.kith.models.kernel.MatMul;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The one matrix multiply, at the shapes that the networks give it. */
public class MatMulBenchmark extends Defaults {
  /** Rows, depth and width: an MLP's three layers, and CommCNN's inner convolutions. */
  @Param({"48x160x128", "48x128x64", "48x64x16", "480x48x48"})
  public String shape;

  private final MatMul matMul = MatMul.create();
  private Gather a;
  private float[] b;
  private float[] c;
  private int width;

  @Setup
  public void fill() {
    int[] sizes = Arrays.stream(shape.split("x", 3)).mapToInt(Integer::parseInt).toArray();
    int rows = sizes[0];
    int depth = sizes[1];
    width = sizes[2];
    a = new Gather(rows, Gather.strided(depth, 1)).over(Rows.random(rows * depth), 0, depth, rows);
    b = Rows.random((depth + 1) * width);
    c = new float[rows * width];
  }

  @Benchmark
  public float[] multiply() {
    matMul.affine(a, 0, b, 0, width, c);
    return c;
  }
}
