package dev.kith.models;

import java.util.function.IntConsumer;

/** The caller's threads, cancellation and progress. Results never depend on it. */
public interface Runner {
  /** Runs everything on the calling thread. */
  Runner SERIAL =
      new Runner() {
        @Override
        public void forEach(int tasks, IntConsumer task) {
          for (int i = 0; i < tasks; i++) {
            task.accept(i);
          }
        }

        @Override
        public int threads() {
          return 1;
        }

        @Override
        public void poll() {}

        @Override
        public void advance(long steps) {}
      };

  /** Runs independent tasks and returns when all have ended. No task calls this again. */
  void forEach(int tasks, IntConsumer task);

  int threads();

  /** Throws if the work should stop. Any thread may call it. */
  void poll();

  /** Counts steps of training as done. Any thread may call it. */
  void advance(long steps);
}
