package dev.kith.storage.ingest;

import dev.kith.storage.task.Workers;

/** Polling for loops whose iterations are too short to poll in each. */
final class Cancellation {
  private static final int INTERVAL_MASK = (1 << 14) - 1;

  private Cancellation() {}

  /** Polls once in 16,384 consecutive values of {@code iteration}. */
  static void pollPeriodically(Workers workers, long iteration) {
    if ((iteration & INTERVAL_MASK) == INTERVAL_MASK) {
      workers.poll();
    }
  }
}
