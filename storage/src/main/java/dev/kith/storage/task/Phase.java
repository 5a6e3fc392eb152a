package dev.kith.storage.task;

import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Progress;
import java.time.Duration;

/**
 * Counts the finished work of one phase and tells the listener. Thread-safe; advance it in bulk.
 */
public final class Phase implements AutoCloseable {
  private static final long QUIET_NANOS = Duration.ofMillis(100).toNanos();

  private final Listener listener;
  private final String name;
  private final long total;
  private final String unit;
  private final long started = System.nanoTime();
  private long reported;
  private long done;

  Phase(Listener listener, String name, long total, String unit) {
    this.listener = listener;
    this.name = name;
    this.total = total;
    this.unit = unit;
    report(false);
  }

  public synchronized void advance(long units) {
    done += units;
    if (System.nanoTime() - reported >= QUIET_NANOS) {
      report(false);
    }
  }

  @Override
  public void close() {
    report(true);
  }

  private synchronized void report(boolean finished) {
    reported = System.nanoTime();
    listener.progress(
        new Progress(name, done, total, unit, Duration.ofNanos(reported - started), finished));
  }
}
