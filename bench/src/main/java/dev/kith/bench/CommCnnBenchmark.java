package dev.kith.bench;

import dev.kith.models.CommCnn;
import dev.kith.models.Network;
import dev.kith.models.Recipe;
import dev.kith.models.Runner;
import dev.kith.models.Scorer;
import dev.kith.models.Training;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** CommCNN, forward and in training. An operation is one matrix. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 6, time = 1)
public class CommCnnBenchmark extends Defaults {
  private static final int MATRICES = 4096;
  private static final int MEMBERS = 20;
  private static final int COLUMNS = 10;
  private static final int BATCH = 64;
  private static final int STEPS = 100;

  /** About as many communities as one ego has. */
  private static final int PER_CALL = 8;

  /** A generated set, or a folder with edges.csv and nodes.csv. */
  @Param({"padded", "full"})
  public String matrices;

  /** A folder for {@link Rows#export}, or none. */
  @Param("none")
  public String samples;

  private Rows rows;
  private CommCnn shape;
  private Scorer scorer;
  private final float[] logits = new float[PER_CALL * Rows.CLASSES];

  @Setup
  public void load() throws IOException {
    rows =
        switch (matrices) {
          case "padded" -> Rows.padded(MATRICES, MEMBERS, COLUMNS);
          case "full" -> new Rows(Rows.random(MATRICES * MEMBERS * COLUMNS), MEMBERS * COLUMNS);
          default -> RealMatrices.sample(Path.of(matrices), MATRICES, MEMBERS);
        };
    shape = new CommCnn(MEMBERS, rows.width / MEMBERS, Rows.CLASSES);
    scorer = Network.random(shape, 1).scorer();

    if (!samples.equals("none")) {
      rows.export(shape, Path.of(samples));
    }
  }

  @Benchmark
  @OperationsPerInvocation(MATRICES)
  public float[] forward() {
    for (int first = 0; first < MATRICES; first += PER_CALL) {
      scorer.logits(rows.values, first * rows.width, rows.width, PER_CALL, logits, 0, Rows.CLASSES);
    }
    return logits;
  }

  @Benchmark
  @OperationsPerInvocation(BATCH * STEPS)
  public Network train() {
    return Training.fit(shape, rows, new Recipe(BATCH, 3e-3, 0, 0, 0, STEPS, 1), Runner.SERIAL);
  }
}
