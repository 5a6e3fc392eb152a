package dev.kith.job;

import dev.kith.models.Runner;
import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import java.util.function.IntConsumer;

/** Lends a job's threads to a training, whose steps it counts in a phase. */
public record PhaseRunner(Workers workers, Phase phase) implements Runner {
  @Override
  public void forEach(int tasks, IntConsumer task) {
    workers.forEach(tasks, () -> task);
  }

  @Override
  public int threads() {
    return workers.threads();
  }

  @Override
  public void poll() {
    workers.poll();
  }

  @Override
  public void advance(long steps) {
    phase.advance(steps);
  }
}
