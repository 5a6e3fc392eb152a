package dev.kith.storage.task;

import dev.kith.storage.api.CancelledException;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.TransientErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A job's own threads, and the listener that they report to. */
public final class Workers implements AutoCloseable {
  private final ForkJoinPool pool;
  private final Listener listener;

  public Workers(int threads, Listener listener) {
    this.pool = new ForkJoinPool(threads);
    this.listener = listener;
  }

  public int threads() {
    return pool.getParallelism();
  }

  /** Starts a phase of {@code total} units, 0 if unknown. */
  public Phase phase(String name, long total, String unit) {
    return new Phase(listener, name, total, unit);
  }

  public void notice(String message) {
    listener.notice(message);
  }

  /** Throws {@link CancelledException} if the job should stop. */
  public void poll() {
    if (listener.cancelled()) {
      throw new CancelledException();
    }
  }

  /**
   * Runs tasks 0 to {@code tasks - 1}, started in that order, and returns when none is running.
   * Each thread asks {@code worker} once for the consumer that owns its scratch space. The first
   * failure keeps further tasks from starting and is thrown as it was, unless it is one of the
   * {@link TransientErrors}.
   */
  public void forEach(int tasks, Supplier<? extends IntConsumer> worker) {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    Runnable drain =
        () -> {
          try {
            IntConsumer consumer = worker.get();
            for (int task; failure.get() == null && (task = next.getAndIncrement()) < tasks; ) {
              poll();
              consumer.accept(task);
            }
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          }
        };
    List<ForkJoinTask<?>> running = new ArrayList<>();
    for (int i = Math.min(tasks, threads()); i > 0; i--) {
      running.add(pool.submit(drain));
    }
    running.forEach(ForkJoinTask::join);
    Throwable first = failure.get();
    if (first != null) {
      first = TransientErrors.find(first).map(Throwable.class::cast).orElse(first);
    }
    if (first instanceof Error error) {
      throw error;
    } else if (first instanceof RuntimeException exception) {
      throw exception;
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
