package dev.kith.cli;

import dev.kith.Kith;
import dev.kith.api.Method;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "passes",
    customSynopsis = "kith passes (--model FILE | --method METHOD) [--training]",
    description = "List the passes that a scheduler can run in shards, in order.",
    footer = {"  kith passes --model ties.model", "  kith passes --method kith --training"})
final class PassesCommand extends Job {
  @Option(names = "--model", paramLabel = "FILE", description = "Those that this model needs.")
  @Nullable Path modelFile;

  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description = "Those of a model yet to be trained: ${COMPLETION-CANDIDATES}.")
  @Nullable Method method;

  @Option(names = "--training", description = "Those of train, in place of predict.")
  boolean training;

  @Option(names = "--json", description = "Write JSON.")
  boolean json;

  PassesCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    List<String> passes =
        training ? Kith.trainingPasses(method()) : Kith.predictionPasses(method());
    terminal.result(json ? Text.json(passes) : String.join("\n", passes));
  }

  private Method method() {
    if (method != null && modelFile == null) {
      return method;
    }
    if (method != null || modelFile == null) {
      throw new UsageException("Give either --model FILE or --method METHOD.");
    }
    try (Kith kith = Kith.start(settings())) {
      return kith.loadModel(modelFile).info().options().method();
    }
  }
}
