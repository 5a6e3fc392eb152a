package dev.kith.cli;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.gson.JsonObject;
import dev.kith.Kith;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Progress;
import dev.kith.storage.api.Sharing;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What {@code --summary} writes: how a command ended, with its settings, timings and counts. */
final class RunSummary {
  private final long started = System.nanoTime();
  private final List<JsonObject> phases = new CopyOnWriteArrayList<>();
  private final List<String> notes = new CopyOnWriteArrayList<>();
  private final Map<String, Object> results = new LinkedHashMap<>();
  private BooleanSupplier isStoreCurrent = () -> true;
  private boolean isWritten;

  @CanIgnoreReturnValue
  synchronized <T> T put(String name, T result) {
    results.put(name, result);
    return result;
  }

  synchronized void watchStore(BooleanSupplier isStoreCurrent) {
    this.isStoreCurrent = isStoreCurrent;
  }

  /** A listener that keeps finished phases and notes, and passes everything on. */
  Listener beside(Listener display) {
    return new Listener() {
      @Override
      public void progress(Progress progress) {
        if (progress.finished()) {
          phases.add(JsonProgress.fields(progress));
        }
        display.progress(progress);
      }

      @Override
      public void notice(String message) {
        notes.add(message);
        display.notice(message);
      }

      @Override
      public boolean cancelled() {
        return display.cancelled();
      }
    };
  }

  /** Refuses a file that the command also reads or writes. */
  static void check(Path file, CommandSpec command) {
    Kith.checkOutput(
        file,
        command.options().stream()
            .filter(option -> !List.of("--summary", "--temp-dir").contains(option.longestName()))
            .flatMap(RunSummary::paths)
            .toList());
  }

  /** A folder that takes several results may take this one too. */
  private static Stream<Path> paths(OptionSpec option) {
    Object value = option.getValue();
    Stream<?> values =
        value instanceof Collection<?> many ? many.stream() : Stream.ofNullable(value);
    return values
        .filter(Path.class::isInstance)
        .map(Path.class::cast)
        .filter(path -> !(option.longestName().equals("--out") && Files.isDirectory(path)));
  }

  /** Only the first call writes, since the shutdown hook may race with the command's thread. */
  synchronized void write(
      Path file, CommandSpec command, int threads, int exitCode, @Nullable String error) {
    if (isWritten) {
      return;
    }
    isWritten = true;
    if (exitCode != 0 && !isStoreCurrent.getAsBoolean()) {
      // They quote ids as examples, which the ingest that replaced the store may have excluded.
      results.clear();
      notes.clear();
    }
    Map<String, @Nullable Object> settings = new LinkedHashMap<>();
    for (OptionSpec option : command.options()) {
      if (!option.usageHelp()) {
        settings.put(option.longestName().substring(2), plain(option.getValue()));
      }
    }
    settings.put("threads", threads);
    Map<String, @Nullable Object> summary = new LinkedHashMap<>();
    summary.put("command", command.name());
    summary.put("version", Kith.version());
    summary.put("exitCode", exitCode);
    summary.put("error", error);
    summary.put("seconds", Duration.ofNanos(System.nanoTime() - started).toMillis() / 1000.0);
    summary.put(
        "cpuSeconds",
        ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toMillis()
            / 1000.0);
    summary.put("settings", settings);
    summary.put("phases", phases);
    summary.put("notes", notes);
    summary.put("results", results);
    OptionSpec share = command.findOption("--share");
    Kith.writeText(
        Text.json(summary) + "\n", file, share == null ? Sharing.OWNER : share.getValue());
  }

  /** An option's value as the user would type it. */
  private static @Nullable Object plain(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case Double number -> Double.isFinite(number) ? number : null;
      case Number _, Boolean _ -> value;
      case Enum<?> constant -> Text.name(constant);
      case Collection<?> many -> {
        List<@Nullable Object> values = new ArrayList<>();
        many.forEach(each -> values.add(plain(each)));
        yield values;
      }
      default -> value.toString();
    };
  }
}
