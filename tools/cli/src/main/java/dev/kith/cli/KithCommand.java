package dev.kith.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What {@code kith} does before any command is named. */
@Command(
    name = "kith",
    customSynopsis = "kith COMMAND [OPTIONS]",
    description = "Tells what every tie in a social graph is, from a few labelled ties.",
    footer = {
      "  kith demo",
      "  kith run --edges edges.csv --labels labels.csv --out predictions.csv",
      "  kith run --help"
    })
final class KithCommand implements Runnable {
  @Spec CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version, and whether vector instructions are in use.")
  boolean version;

  @Override
  public void run() {
    throw new ParameterException(
        spec.commandLine(),
        "Name a command: " + String.join(", ", spec.subcommands().keySet()) + ".");
  }
}
