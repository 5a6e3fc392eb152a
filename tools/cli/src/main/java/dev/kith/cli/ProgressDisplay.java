package dev.kith.cli;

import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Progress;
import java.time.Duration;

/**
 * Shows a job as it runs: a bar on a terminal, and in a log a line now and then. A phase that took
 * noticeable time leaves a line in both.
 */
final class ProgressDisplay implements Listener {
  private static final Duration NOTICEABLE = Duration.ofSeconds(1);
  private static final Duration FIRST_LOG_LINE = Duration.ofSeconds(5);
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);
  private static final int LEAST_BAR = 5;
  private static final int MOST_BAR = 30;

  /** Room for the figures after the bar, so that it keeps its length as they change. */
  private static final int FIGURES_WIDTH = 42;

  private final Terminal terminal;
  private final boolean quiet;
  private final Pace pace = new Pace();
  private Duration nextLogLine = FIRST_LOG_LINE;

  ProgressDisplay(Terminal terminal, boolean quiet) {
    this.terminal = terminal;
    this.quiet = quiet;
  }

  @Override
  public synchronized void progress(Progress progress) {
    if (quiet) {
      return;
    }
    pace.follow(progress);
    Duration elapsed = progress.elapsed();
    if (progress.finished()) {
      terminal.status("");
      nextLogLine = FIRST_LOG_LINE;
      if (elapsed.compareTo(NOTICEABLE) >= 0 && !cancelled()) {
        terminal.message(
            Text.format(
                "%s: %s in %s (%s)",
                progress.phase(),
                amount(progress),
                Text.duration(elapsed),
                rate(progress.done() * 1000.0 / elapsed.toMillis(), progress.unit())));
      }
    } else if (terminal.interactive()) {
      terminal.status(progress.phase() + " " + bar(progress) + figures(progress));
    } else if (elapsed.compareTo(nextLogLine) >= 0) {
      terminal.message(progress.phase() + ": " + figures(progress));
      nextLogLine =
          elapsed.plus(elapsed.compareTo(LONGEST_SILENCE) < 0 ? elapsed : LONGEST_SILENCE);
    }
  }

  @Override
  public void notice(String message) {
    terminal.note(message);
  }

  @Override
  public boolean cancelled() {
    return terminal.cancelled();
  }

  private String bar(Progress progress) {
    int length =
        Math.min(MOST_BAR, terminal.width() - progress.phase().length() - FIGURES_WIDTH - 4);
    if (progress.total() == 0 || length < LEAST_BAR) {
      return "";
    }
    int filled = (int) (length * share(progress));
    return "[" + "#".repeat(filled) + "-".repeat(length - filled) + "] ";
  }

  private String figures(Progress progress) {
    String done = progress.total() == 0 ? amount(progress) : (int) (100 * share(progress)) + "%";
    if (pace.perSecond() <= 0) {
      return done;
    }
    String figures = done + ", " + rate(pace.perSecond(), progress.unit());
    if (progress.total() == 0) {
      return figures;
    }
    long left =
        Math.round(1000.0 * Math.max(0, progress.total() - progress.done()) / pace.perSecond());
    return figures + ", " + Text.duration(Duration.ofMillis(left)) + " left";
  }

  private static double share(Progress progress) {
    return Math.min(1, (double) progress.done() / progress.total());
  }

  private static String amount(Progress progress) {
    return quantity((double) progress.done(), progress.unit());
  }

  private static String rate(double perSecond, String unit) {
    return quantity(perSecond, unit) + "/s";
  }

  private static String quantity(double units, String unit) {
    return unit.equals("bytes") ? Text.bytes((long) units) : Text.roughly(units) + " " + unit;
  }
}
