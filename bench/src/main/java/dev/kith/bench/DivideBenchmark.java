package dev.kith.bench;

import dev.kith.api.Divider;
import dev.kith.divide.LocalGraph;
import dev.kith.divide.Partitioner;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The dividers. An operation divides every ego network of a set once. */
public class DivideBenchmark extends Defaults {
  @Param public Divider divider;

  /** A generated set or a file: see {@link EgoNetworks#named}. */
  @Param({"circles", "dense"})
  public String egos;

  private List<LocalGraph> graphs;
  private Partitioner partitioner;
  private int[] community;

  @Setup
  public void load() throws IOException {
    graphs = EgoNetworks.named(egos);
    partitioner = new Partitioner(divider, () -> {});
    community = new int[graphs.stream().mapToInt(LocalGraph::vertices).max().orElse(0)];
  }

  @Benchmark
  public int divide() {
    int communities = 0;
    for (LocalGraph graph : graphs) {
      communities += partitioner.divide(graph, community);
    }
    return communities;
  }
}
