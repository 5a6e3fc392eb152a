package dev.kith.job;

import java.nio.ByteBuffer;
import java.util.function.IntConsumer;

/**
 * The column of one pass, written by the workers of another that have each ego in hand anyway.
 * Filling the pass afterwards finds these ranges, and computes any that are missing.
 */
public final class Byproduct implements AutoCloseable {
  private final ColumnWriter writer;
  private final Ranges ranges;
  private final Pass pass;

  Byproduct(Job job, Pass pass) {
    ranges = job.everyone();
    writer = new ColumnWriter(job, pass);
    writer.planSegments(ranges.selectArcs(0, ranges.arcs()));
    this.pass = pass;
  }

  /** Runs one thread's worker on the egos that it is given: whole ranges, each in order. */
  public IntConsumer recorder(Pass.Worker worker) {
    return new IntConsumer() {
      private ByteBuffer slice = ByteBuffer.allocate(0);
      private long[] tallies = new long[0];
      private int range;

      @Override
      public void accept(int ego) {
        if (!slice.hasRemaining()) {
          range = ranges.rangeAt(ego);
          slice = writer.allocateSlice(range, slice);
          tallies = new long[pass.tallies()];
        }
        worker.compute(ego, slice, tallies);
        if (!slice.hasRemaining()) {
          writer.put(range, slice.duplicate().flip(), tallies);
        }
      }
    };
  }

  @Override
  public void close() {
    writer.close();
  }
}
