package dev.kith.cli;

import dev.kith.Kith;
import dev.kith.SocialGraph;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "ingest",
    customSynopsis = "kith ingest --edges FILE... --store DIR [OPTIONS]",
    description = "Build a store from tables, for other commands to share.",
    footer = {
      "  kith ingest --edges edges.csv --nodes nodes.csv --store store",
      "  kith generate --edges 10M --out - | kith ingest --edges - --store big"
    })
final class IngestCommand extends Job {
  @Option(
      names = "--store",
      converter = Values.Folder.class,
      required = true,
      paramLabel = "DIR",
      description = "The store to build.")
  Path store;

  @Mixin InputOptions inputs;
  @Mixin ReadingOptions reading;
  @Mixin FileOptions.WithTemp files;

  IngestCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    if (!inputs.given()) {
      throw new UsageException("Give the tables to read, as --edges FILE.");
    }
    try (Kith kith = Kith.start(files.apply(settings(), store, null));
        SocialGraph graph = kith.ingest(inputs.inputs(reading.options()), store)) {
      summary.put("graph", graph.info());
      tell(IngestAccount.of(graph.info().summary()));
      tell("The store is " + store + " (" + Text.bytes(graph.info().bytes()) + ").");
    }
  }
}
