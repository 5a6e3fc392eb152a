package dev.kith.cli;

import dev.kith.Kith;
import dev.kith.LinkModel;
import dev.kith.Model;
import dev.kith.SocialGraph;
import dev.kith.api.LinkModelInfo;
import dev.kith.api.ModelInfo;
import dev.kith.api.StoreInfo;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "info",
    customSynopsis = "kith info (--store DIR | --edges FILE... | --model FILE) [OPTIONS]",
    description = "Show what a store, a set of tables or a model holds.",
    footer = {"  kith info --store store --verify", "  kith info --model ties.model --json"})
final class InfoCommand extends GraphJob {
  @Option(names = "--model", paramLabel = "FILE", description = "The model to show.")
  @Nullable Path modelFile;

  @Option(names = "--json", description = "Write JSON.")
  boolean json;

  @Option(
      names = "--verify",
      description = "Read the whole store and its cached work, and verify their checksums.")
  boolean verify;

  @Mixin FileOptions.WithWork files;

  InfoCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    if (hasGraph() == (modelFile != null)) {
      throw new UsageException(
          "Give either a graph, as --store DIR, --edges FILE or --events FILE, or --model FILE.");
    }
    try (Kith kith = Kith.start(files.apply(settings(), store, null))) {
      if (modelFile != null) {
        terminal.result(
            switch (kith.load(modelFile)) {
              case Model model -> json ? Text.json(model.info()) : describe(model.info());
              case LinkModel model -> json ? Text.json(model.info()) : describe(model.info());
            });
        return;
      }
      try (SocialGraph graph = openSilently(kith)) {
        if (verify) {
          graph.verify();
          tell("Every checksum matches.");
        }
        terminal.result(json ? Text.json(graph.info()) : describe(graph.info()));
      }
    }
  }

  private static String describe(StoreInfo store) {
    return String.join(
        "\n",
        IngestAccount.of(store.summary()),
        "The store takes "
            + Text.bytes(store.bytes())
            + ", and its fingerprint is "
            + store.fingerprint()
            + ".");
  }

  private static String describe(ModelInfo model) {
    StringJoiner lines = new StringJoiner("\n");
    lines.add(line("method", model.options().method()));
    lines.add(line("divider", model.options().divider()));
    lines.add(line("seed", model.seed()));
    lines.add(line("types", list(model.types())));
    model.subtypes().forEach((type, subtypes) -> lines.add(line("  " + type, list(subtypes))));
    lines.add(line("interactions", list(model.interactions())));
    lines.add(line("attributes", list(model.attributes())));
    lines.add(line("events", model.zone() == null ? "none" : "in the zone " + model.zone()));
    lines.add(
        line(
            "labels",
            Text.count(model.labels()) + ", fitted on " + Text.count(model.labelsFitted())));
    lines.add(line("labels vote", model.usesLabels() ? "yes" : "no"));
    lines.add(line("training hash", model.trainingHash()));
    return lines + "\n" + ScoreAccount.of(model.validation());
  }

  private static String describe(LinkModelInfo model) {
    return String.join(
        "\n",
        line("links by", model.options().method()),
        line(
            "classifier",
            model.heldOut() == null ? "none" : Text.name(model.options().classifier())),
        line("directed", model.directed() ? "yes" : "no"),
        line("seed", model.seed()),
        ScoreAccount.of(model));
  }

  private static String line(String name, Object value) {
    return Text.safe(Text.format("%-14s %s", name, value));
  }

  private static String list(List<String> names) {
    return names.isEmpty() ? "none" : String.join(", ", names);
  }
}
