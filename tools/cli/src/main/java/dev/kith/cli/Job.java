package dev.kith.cli;

import dev.kith.api.Settings;
import dev.kith.storage.api.Listener;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** A command, with the options that all of them take. */
@Section(Section.Heading.GENERAL)
abstract class Job implements Runnable {
  enum ProgressStyle {
    TEXT,
    JSON
  }

  final Terminal terminal;
  final RunSummary summary = new RunSummary();

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads to work with; results do not depend on it. Default: all processors.")
  @Nullable Integer threads;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Where random choices start. Default: ${DEFAULT-VALUE}.")
  long seed = Settings.defaults().seed();

  @Option(
      names = {"-q", "--quiet"},
      description = "Show no progress or summaries, only notes and errors.")
  boolean quiet;

  @Option(
      names = "--progress",
      paramLabel = "STYLE",
      description = "text (default), or json for one object a line on standard error.")
  ProgressStyle progress = ProgressStyle.TEXT;

  @Option(
      names = "--summary",
      paramLabel = "FILE",
      description = "Write how the run ended, with its settings, timings and counts, as JSON.")
  @Nullable Path summaryFile;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  Job(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Runs the command, and returns its exit code. */
  final int execute(CommandSpec command) {
    if (progress == ProgressStyle.JSON) {
      terminal.useJson();
    }
    int threadCount = settings().threads();
    if (summaryFile != null) {
      Path file = summaryFile;
      RunSummary.check(file, command);
      terminal.setAbortHandler(code -> summary.write(file, command, threadCount, code, null));
    }
    int exitCode = 0;
    try {
      run();
    } catch (RuntimeException | Error e) {
      exitCode = Failures.report(e, terminal);
    }
    if (summaryFile != null) {
      summary.write(summaryFile, command, threadCount, exitCode, terminal.error());
    }
    return exitCode;
  }

  Settings settings() {
    Listener display =
        progress == ProgressStyle.JSON
            ? new JsonProgress(terminal)
            : new ProgressDisplay(terminal, quiet);
    Settings settings = Settings.defaults().withSeed(seed).withListener(summary.beside(display));
    return threads == null ? settings : settings.withThreads(threads);
  }

  /** Gives an account of a step, unless the user asked for quiet. */
  void tell(String account) {
    if (!quiet) {
      terminal.message(account);
    }
  }
}
