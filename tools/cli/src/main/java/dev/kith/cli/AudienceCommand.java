package dev.kith.cli;

import dev.kith.api.Audience;
import dev.kith.api.AudienceOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "audience",
    customSynopsis = "kith audience --store DIR --model FILE --seeds FILE --type TYPE",
    description = "Rank the friends of some people by the strength of one type of tie.",
    footer = {
      "  kith audience --store store --model ties.model --seeds buyers.txt \\",
      "      --type family --top 5000 --scores clicks.csv --out audience.csv"
    })
final class AudienceCommand extends Question {
  @Option(names = "--model", required = true, paramLabel = "FILE", description = MODEL)
  Path modelFile;

  @Option(
      names = "--seeds",
      required = true,
      paramLabel = "FILE",
      description = "The people to start from, one id to a line.")
  Path seeds;

  @Option(
      names = "--type",
      required = true,
      paramLabel = "TYPE",
      description = "The type of tie to follow. Repeat it for several.")
  List<String> types;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "The most people to name. Default: ${DEFAULT-VALUE}.")
  int top = AudienceOptions.DEFAULT_TOP;

  @Option(
      names = "--scores",
      paramLabel = "FILE",
      description =
          "Your own id,score, such as a click rate. It multiplies each person's strength.")
  @Nullable Path scores;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The table of id,score,strength,ties,seeds. Default: standard output.")
  Path out = Path.of("-");

  AudienceCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  boolean isLocalQuery() {
    return true;
  }

  @Override
  public void run() {
    AudienceOptions options =
        new AudienceOptions(seeds, types, top, scores, reading.options(), out);
    check(Stream.of(modelFile, labelFile, seeds, scores), out);
    ask(
        modelFile,
        out,
        graph -> {
          Audience audience = graph.audience(options);
          tell(
              Text.format(
                  "Reached %s from %s, and wrote %s to %s.",
                  Text.count(audience.reached(), "person", "people"),
                  Text.count(audience.seeds(), "seed", "seeds"),
                  Text.count(audience.members().size()),
                  ResultAccount.place(out)));
        });
  }
}
