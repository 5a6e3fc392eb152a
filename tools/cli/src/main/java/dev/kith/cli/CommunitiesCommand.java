package dev.kith.cli;

import dev.kith.Kith;
import dev.kith.SocialGraph;
import dev.kith.api.CommunityOptions;
import dev.kith.api.Divider;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "communities",
    customSynopsis = "kith communities (--store DIR | --edges FILE...) --out FILE [OPTIONS]",
    description = "Divide each person's friends into local communities.",
    footer = {
      "  kith communities --edges edges.csv --out communities.csv",
      "  kith communities --store store --people ids.txt --divider gn --out -",
      "  kith communities --store store --model ties.model --out typed.csv"
    })
final class CommunitiesCommand extends Question {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The table of ego,member,community,tightness; - is standard output.")
  Path out;

  @Option(
      names = "--people",
      paramLabel = "FILE",
      description = "Divide only these egos, one id to a line.")
  @Nullable Path people;

  @Option(
      names = "--divider",
      paramLabel = "DIVIDER",
      description = TrainingOptions.DIVIDERS + " Default: ${DEFAULT-VALUE}.")
  Divider divider = Divider.AUTO;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "Add each community's type, purity and probabilities by this model.")
  @Nullable Path modelFile;

  CommunitiesCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    CommunityOptions options =
        CommunityOptions.to(out)
            .withDivider(divider)
            .withPeople(people)
            .withReading(reading.options());
    check(Stream.of(people, modelFile, labelFile), out);
    if (modelFile != null) {
      ask(
          modelFile,
          out,
          graph -> tell(ResultAccount.of(summary.put("division", graph.communities(options)))));
    } else if (labelFile != null || noLabels) {
      throw new UsageException("Labels matter only to the types, which need --model FILE.");
    } else {
      try (Kith kith = Kith.start(files.apply(settings(), out, store));
          SocialGraph graph = openGraph(kith)) {
        tell(ResultAccount.of(summary.put("division", graph.communities(options))));
      }
    }
    tell("Wrote their members to " + ResultAccount.place(out) + ".");
  }
}
