package dev.kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The user's side of a command: standard output for results, standard error for messages under
 * which one status line may stand, and the wish to stop. Nothing that passes here can carry a
 * control code.
 */
final class Terminal {
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean interactive;
  private final int width;
  private String status = "";
  private volatile int cancelExitCode;
  private volatile IntConsumer abortHandler = _ -> {};
  private boolean json;
  private @Nullable String error;

  Terminal(OutputStream out, OutputStream err, boolean interactive, int width) {
    this.out = new PrintWriter(out, false, UTF_8);
    this.err = new PrintWriter(err, false, UTF_8);
    this.interactive = interactive;
    this.width = width;
  }

  boolean interactive() {
    return interactive;
  }

  int width() {
    return width;
  }

  void cancel(int exitCode) {
    cancelExitCode = exitCode;
  }

  boolean cancelled() {
    return cancelExitCode != 0;
  }

  int getCancelExitCode() {
    return cancelExitCode;
  }

  /** {@code handler} gets the exit code if a cancelled command does not end in time. */
  void setAbortHandler(IntConsumer handler) {
    abortHandler = handler;
  }

  void runAbortHandler() {
    abortHandler.accept(cancelExitCode);
  }

  /** Writes to standard output. */
  synchronized void result(String text) {
    status("");
    out.print(printable(text));
    out.flush();
  }

  /** From now on, everything for standard error is a line of JSON. */
  synchronized void useJson() {
    json = true;
  }

  /** Writes to standard error, above the status line. */
  void message(String text) {
    say("message", "", text);
  }

  void note(String text) {
    say("note", "Note: ", text);
  }

  /** Says why the command failed. */
  synchronized void error(String text) {
    error = text;
    say("error", "kith: ", text);
  }

  synchronized @Nullable String error() {
    return error;
  }

  private synchronized void say(String kind, String prefix, String text) {
    if (json) {
      JsonObject fields = new JsonObject();
      fields.addProperty("text", text.stripTrailing());
      event(kind, fields);
    } else {
      print(prefix + text);
    }
  }

  void event(String kind, JsonObject fields) {
    JsonObject line = new JsonObject();
    line.addProperty("event", kind);
    line.asMap().putAll(fields.asMap());
    print(line.toString());
  }

  private synchronized void print(String text) {
    err.print((status.isEmpty() ? "" : ERASE_LINE) + printable(text) + status);
    err.flush();
  }

  /** Replaces the status line; an empty one removes it. */
  synchronized void status(String line) {
    if (!line.isEmpty() || !status.isEmpty()) {
      String safe = Text.safe(line);
      status = safe.substring(0, Math.min(safe.length(), width - 1));
      err.print(ERASE_LINE + status);
      err.flush();
    }
  }

  private static String printable(String text) {
    StringBuilder lines = new StringBuilder();
    for (String line : text.stripTrailing().split("\r?\n", -1)) {
      lines.append(Text.safe(line)).append(System.lineSeparator());
    }
    return lines.toString();
  }
}
