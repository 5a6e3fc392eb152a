package dev.kith.cli;

import com.google.gson.JsonObject;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Progress;
import java.time.Duration;

/**
 * Shows a job to a program: a line of JSON as a phase starts and ends, and one a second between.
 */
final class JsonProgress implements Listener {
  private static final Duration INTERVAL = Duration.ofSeconds(1);

  private final Terminal terminal;
  private Duration nextLine = Duration.ZERO;

  JsonProgress(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public synchronized void progress(Progress progress) {
    if (progress.finished() || progress.elapsed().compareTo(nextLine) >= 0) {
      nextLine = progress.finished() ? Duration.ZERO : progress.elapsed().plus(INTERVAL);
      JsonObject fields = fields(progress);
      fields.addProperty("total", progress.total());
      fields.addProperty("finished", progress.finished());
      terminal.event("progress", fields);
    }
  }

  static JsonObject fields(Progress progress) {
    JsonObject fields = new JsonObject();
    fields.addProperty("phase", progress.phase());
    fields.addProperty("seconds", progress.elapsed().toMillis() / 1000.0);
    fields.addProperty("unit", progress.unit());
    fields.addProperty("done", progress.done());
    return fields;
  }

  @Override
  public void notice(String message) {
    terminal.note(message);
  }

  @Override
  public boolean cancelled() {
    return terminal.cancelled();
  }
}
