package dev.kith.bench;

import dev.kith.models.Mlp;
import dev.kith.models.Network;
import dev.kith.models.Recipe;
import dev.kith.models.Runner;
import dev.kith.models.Scorer;
import dev.kith.models.Training;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** An MLP of the default method's size, 28,928 multiply-adds. An operation is one row. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class MlpBenchmark extends Defaults {
  static final Mlp SHAPE = new Mlp(160, List.of(128, 64), Rows.CLASSES);
  private static final int BATCH = 128;
  private static final int STEPS = 200;

  /** A folder for {@link Rows#export}, or none. */
  @Param("none")
  public String samples;

  private final Rows rows = new Rows(Rows.random(2048 * SHAPE.inputs()), SHAPE.inputs());
  private final Scorer scorer = Network.random(SHAPE, 1).scorer();
  private final float[] logits = new float[200 * Rows.CLASSES];

  @Setup
  public void export() throws IOException {
    if (!samples.equals("none")) {
      rows.export(SHAPE, Path.of(samples));
    }
  }

  @Benchmark
  @OperationsPerInvocation(20)
  public float[] forward20() {
    return forward(20);
  }

  @Benchmark
  @OperationsPerInvocation(200)
  public float[] forward200() {
    return forward(200);
  }

  private float[] forward(int count) {
    scorer.logits(rows.values, 0, rows.width, count, logits, 0, Rows.CLASSES);
    return logits;
  }

  @Benchmark
  @OperationsPerInvocation(BATCH * STEPS)
  public Network train() {
    return Training.fit(
        SHAPE, rows, new Recipe(BATCH, 1e-3, 0.01, 0.1, 0, STEPS, 1), Runner.SERIAL);
  }
}
