package dev.kith.bench;

import dev.kith.models.CrossFit;
import dev.kith.models.Recipe;
import dev.kith.models.Runner;
import dev.kith.storage.api.Listener;
import dev.kith.storage.task.Workers;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** How training scales with threads. An operation cross-fits an MLP over three folds. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class CrossFitBenchmark extends Defaults {
  private static final int EXAMPLES = 12_000;
  private static final int FOLDS = 3;
  private static final Recipe RECIPE = new Recipe(128, 1e-3, 0.1, 0.1, 0.1, 200, 1);

  @Param({"1", "2"})
  public int threads;

  private final int width = MlpBenchmark.SHAPE.inputs();
  private final Rows rows = new Rows(Rows.random(EXAMPLES * width), width);
  private final int[] folds = IntStream.range(0, EXAMPLES).map(i -> i % FOLDS).toArray();
  private Workers workers;

  @Setup
  public void start() {
    workers = new Workers(threads, Listener.NONE);
  }

  @TearDown
  public void stop() {
    workers.close();
  }

  @Benchmark
  public CrossFit.Result fit() {
    return CrossFit.fit(MlpBenchmark.SHAPE, rows, folds, FOLDS, RECIPE, new Pool(workers));
  }

  private record Pool(Workers workers) implements Runner {
    @Override
    public void forEach(int tasks, IntConsumer task) {
      workers.forEach(tasks, () -> task);
    }

    @Override
    public int threads() {
      return workers.threads();
    }

    @Override
    public void poll() {}

    @Override
    public void advance(long steps) {}
  }
}
