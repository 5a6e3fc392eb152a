package dev.kith.bench;

import dev.kith.api.LinkMethod;
import dev.kith.api.LinkOptions;
import dev.kith.links.LinkGraph;
import dev.kith.links.LinkNetworks;
import dev.kith.links.LinkTraining;
import dev.kith.links.PairScorer;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.lists.Pairs;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** An operation scores a table of pairs on one thread, features and networks included. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class LinksBenchmark extends Defaults {
  private static final int GENERATED_PAIRS = 10_000;

  /** A folder with directed edges.csv and pairs.csv, or random pairs of a generated network. */
  @Param("generated")
  public String tables;

  @Param({"TRIADIC", "KITH"})
  public LinkMethod method;

  private OpenJob open;
  private PairScorer scorer;
  private int[] ends;
  private float[] scores;

  @Setup
  public void train() {
    if (tables.equals("generated")) {
      open = OpenJob.generated(200, 20, 0);
      ends = new Random(1).ints(2 * GENERATED_PAIRS, 0, open.job.graph().people()).toArray();
    } else {
      open = OpenJob.of(Inputs.ofEdges(Path.of(tables, "edges.csv")).withDirected(true));
      Path pairs = Path.of(tables, "pairs.csv");
      ends = Pairs.read(pairs, ReadOptions.DEFAULTS, open.job.store(), open.job.workers()).ends();
    }
    LinkGraph graph = LinkGraph.of(open.job);
    LinkNetworks model =
        LinkTraining.train(open.job, graph, LinkOptions.DEFAULTS.withMethod(method));
    scorer = new PairScorer(graph, model);
    scores = new float[ends.length / 2];
  }

  @Benchmark
  public float[] score() {
    for (int first = 0; first < scores.length; first += PairScorer.MOST_AT_ONCE) {
      scorer.score(ends, first, Math.min(scores.length, first + PairScorer.MOST_AT_ONCE), scores);
    }
    return scores;
  }

  @TearDown
  public void close() {
    open.close();
  }
}
