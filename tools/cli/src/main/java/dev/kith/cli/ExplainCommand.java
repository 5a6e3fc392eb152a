package dev.kith.cli;

import dev.kith.api.Explanation;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    customSynopsis = "kith explain SOURCE TARGET --store DIR --model FILE [OPTIONS]",
    description = "Show why the tie between two people has its type.",
    footer = {
      "  kith explain ann bob --store store --model ties.model",
      "  kith explain ann bob --store store --model ties.model --page tie.html"
    })
final class ExplainCommand extends Question {
  @Parameters(index = "0", paramLabel = "SOURCE", description = "The id of one end.")
  String source;

  @Parameters(index = "1", paramLabel = "TARGET", description = "The id of the other.")
  String target;

  @Option(names = "--model", required = true, paramLabel = "FILE", description = MODEL)
  Path modelFile;

  @Option(names = "--json", description = "Write JSON, with every member, reason and event.")
  boolean json;

  @Option(
      names = "--page",
      paramLabel = "FILE",
      description = "Also write an HTML page that draws both ego networks.")
  @Nullable Path page;

  ExplainCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  boolean isLocalQuery() {
    return true;
  }

  @Override
  public void run() {
    boolean pageAlone = page != null && Values.isStandardStream(page);
    if (json && pageAlone) {
      throw new UsageException("The JSON and the page cannot both go to standard output.");
    }
    check(Stream.of(modelFile, labelFile), null, page);
    ask(
        modelFile,
        page,
        graph -> {
          Explanation tie =
              page == null ? graph.explain(source, target) : graph.explain(source, target, page);
          if (!pageAlone) {
            terminal.result(json ? Text.json(tie) : ExplanationAccount.of(tie));
          }
          if (page != null) {
            tell("Wrote the page to " + ResultAccount.place(page) + ".");
          }
        });
  }
}
