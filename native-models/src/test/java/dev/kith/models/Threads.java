package dev.kith.models;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** A runner on a pool of its own, which counts steps and can cancel after some. */
final class Threads implements Runner, AutoCloseable {
  final AtomicLong steps = new AtomicLong();
  long cancelAfter = Long.MAX_VALUE;
  private final ForkJoinPool pool;

  Threads(int count) {
    pool = new ForkJoinPool(count);
  }

  @Override
  public void forEach(int tasks, IntConsumer task) {
    if (pool.equals(ForkJoinTask.getPool())) {
      throw new AssertionError("forEach was nested");
    }
    pool.submit(() -> IntStream.range(0, tasks).parallel().forEach(task)).join();
  }

  @Override
  public int threads() {
    return pool.getParallelism();
  }

  @Override
  public void poll() {
    if (steps.get() >= cancelAfter) {
      throw new CancellationException();
    }
  }

  @Override
  public void advance(long done) {
    steps.addAndGet(done);
  }

  @Override
  public void close() {
    pool.close();
  }
}
