package dev.kith.bench;

import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.Model;
import dev.kith.SocialGraph;
import dev.kith.api.Divider;
import dev.kith.api.PredictOptions;
import dev.kith.api.PredictSummary;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.file.Folders;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * An operation is a whole prediction of 40,000 edges on one thread, from a store without work to a
 * table. It divides with Louvain, so that the dividers, which have their own benchmark, hide
 * nothing.
 */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 6, time = 1)
public class PredictBenchmark extends Defaults {
  private GeneratedNetwork generated;
  private Kith kith;
  private SocialGraph graph;
  private LabelSet labels;
  private Model model;

  @Setup
  public void train() {
    generated = new GeneratedNetwork(1000, 80);
    kith = Kith.start(generated.settings());
    graph = kith.open(generated.store());
    labels = graph.readLabels(generated.labels(), ReadOptions.DEFAULTS);
    model = graph.train(labels, TrainOptions.DEFAULTS.withDivider(Divider.LOUVAIN));
  }

  @Benchmark
  public PredictSummary predict() throws IOException {
    Folders.delete(generated.work());
    return graph.predict(model, labels, PredictOptions.to(generated.file("predictions.csv")));
  }

  @TearDown
  public void close() {
    graph.close();
    kith.close();
    generated.close();
  }
}
