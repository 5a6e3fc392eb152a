package dev.kith.bench;

import dev.kith.ego.EgoNetwork;
import dev.kith.storage.Store;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * An operation extracts the next ego network, of 80 friends on average. The store fits the cache;
 * with {@code -p people=250000} it does not.
 */
public class ExtractBenchmark extends Defaults {
  @Param("4000")
  public int people;

  private GeneratedNetwork generated;
  private Store store;
  private EgoNetwork network;

  @Setup
  public void open() {
    generated = new GeneratedNetwork(people, 80);
    store = Store.open(generated.store());
    network = new EgoNetwork(store.graph(), () -> {});
  }

  @Benchmark
  public int extract() {
    network.extract((network.ego() + 1) % store.people());
    return network.inner().edges();
  }

  @TearDown
  public void close() {
    store.close();
    generated.close();
  }
}
