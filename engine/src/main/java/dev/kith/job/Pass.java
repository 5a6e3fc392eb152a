package dev.kith.job;

import java.nio.ByteBuffer;
import java.util.function.Supplier;

/**
 * A computation over every ego that fills one column with a fixed number of bytes per arc.
 *
 * @param title what progress reports call it
 * @param name the column's name; a new column evicts the unleased ones of its name
 * @param key everything besides the store and the build that the column's bytes depend on
 * @param tallies how many totals the pass keeps beside the column
 * @param worker makes one thread's worker, which owns its scratch space
 */
public record Pass(
    String title, String name, Key key, int bytesPerArc, int tallies, Supplier<Worker> worker) {

  /** What a shard calls it: its name, without the variant that may follow a hyphen. */
  String kind() {
    return name.split("-", 2)[0];
  }

  /** Computes egos one after another. */
  public interface Worker {
    /** Appends the values of the ego's arcs to {@code slice}, and adds to {@code tallies}. */
    void compute(int ego, ByteBuffer slice, long[] tallies);
  }
}
