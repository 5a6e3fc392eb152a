package dev.kith.bench;

import dev.kith.api.Node2VecOptions;
import dev.kith.embed.Node2Vec;
import dev.kith.embed.StoreGraph;
import dev.kith.storage.api.Inputs;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** node2vec on one thread. An operation is one walk from every person, made and learnt from. */
public class SkipGramBenchmark extends Defaults {
  /** A file of edges, or a generated network. */
  @Param("generated")
  public String edges;

  @Param({"32", "128"})
  public int dimensions;

  @Param({"1", "4"})
  public double q;

  private OpenJob open;

  @Setup
  public void open() {
    open =
        edges.equals("generated")
            ? OpenJob.generated(1000, 20, 0)
            : OpenJob.of(Inputs.ofEdges(Path.of(edges)));
  }

  @Benchmark
  public float[] walk() {
    Node2VecOptions options =
        Node2VecOptions.DEFAULTS.withWalks(1).withDimensions(dimensions).withQ(q);
    float[] vector = new float[dimensions];
    try (Arena arena = Arena.ofShared()) {
      Node2Vec.embed(
              "Embedding",
              new StoreGraph(open.job.store(), null, true),
              options,
              1,
              arena,
              open.job.workers())
          .read(0, vector, 0);
    }
    return vector;
  }

  @TearDown
  public void close() {
    open.close();
  }
}
