package dev.kith.cli;

import dev.kith.api.ReportOptions;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    customSynopsis = "kith report (--store DIR | --edges FILE...) --model FILE --out FILE",
    description = "Show the data, the model and its result on one offline page.",
    footer = {
      "  kith report --store store --model ties.model --out report.html",
      "  kith report --store store --model ties.model --people ids.txt \\",
      "      --out named.html"
    })
final class ReportCommand extends Question {
  @Option(names = "--model", required = true, paramLabel = "FILE", description = MODEL)
  Path modelFile;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The HTML page; - is standard output.")
  Path out;

  @Mixin ReportingOptions reporting;

  ReportCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  boolean isLocalQuery() {
    return true;
  }

  @Override
  public void run() {
    check(Stream.of(modelFile, labelFile, reporting.people), null, out);
    ask(
        modelFile,
        out,
        (graph, classified) -> {
          ReportOptions options = reporting.options(out, graph, reading.options());
          classified.report(options);
          tell(ResultAccount.of(options));
        });
  }
}
