package dev.kith.cli;

import dev.kith.api.Respondent;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "suggest-labels",
    customSynopsis = "kith suggest-labels --store DIR --model FILE [--top N] [OPTIONS]",
    description = "Name the people whose answers would teach the model most.",
    footer = "  kith suggest-labels --store store --model ties.model --top 200 --out ask.csv")
final class SuggestLabelsCommand extends Question {
  @Option(names = "--model", required = true, paramLabel = "FILE", description = MODEL)
  Path modelFile;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "The most people to name. Default: ${DEFAULT-VALUE}.")
  int top = 100;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The table of id,score,ties. Default: standard output.")
  Path out = Path.of("-");

  SuggestLabelsCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    check(Stream.of(modelFile, labelFile), out);
    ask(
        modelFile,
        out,
        graph -> {
          List<Respondent> people = graph.suggestLabels(top, out);
          long ties = people.stream().mapToLong(Respondent::ties).sum();
          tell(
              Text.format(
                  "Wrote %s, with %s to ask about, to %s.",
                  Text.count(summary.put("people", people.size()), "person", "people"),
                  Text.count(summary.put("ties", ties), "tie", "ties"),
                  ResultAccount.place(out)));
        });
  }
}
