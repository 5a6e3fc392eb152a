package dev.kith.cli;

import dev.kith.storage.api.Progress;
import java.time.Duration;

/**
 * How fast a phase has gone of late. Its mean would mislead: a resumed phase races through the
 * ranges that it has kept, and a cold one first waits for the disk.
 */
final class Pace {
  private static final Duration WINDOW = Duration.ofSeconds(20);

  private record Mark(long done, Duration elapsed) {
    static final Mark START = new Mark(0, Duration.ZERO);
  }

  private Mark older = Mark.START;
  private Mark newer = Mark.START;
  private double perSecond;

  /** Takes each report in turn. */
  void follow(Progress progress) {
    if (progress.finished() || progress.elapsed().compareTo(newer.elapsed()) < 0) {
      older = Mark.START;
      newer = Mark.START;
    } else if (progress.elapsed().minus(newer.elapsed()).compareTo(WINDOW) >= 0) {
      older = newer;
      newer = new Mark(progress.done(), progress.elapsed());
    }
    long millis = progress.elapsed().minus(older.elapsed()).toMillis();
    perSecond = millis == 0 ? 0 : (progress.done() - older.done()) * 1000.0 / millis;
  }

  /** Units a second over the last one to two windows, or 0 when that is not known. */
  double perSecond() {
    return perSecond;
  }
}
