package dev.kith.cli;

import dev.kith.Kith;
import dev.kith.SocialGraph;
import dev.kith.api.EmbedOptions;
import dev.kith.api.EmbedSummary;
import dev.kith.api.Node2VecOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "embed",
    customSynopsis = "kith embed (--store DIR | --edges FILE...) --out FILE [OPTIONS]",
    description = "Give each person a vector, by node2vec.",
    footer = {
      "  kith embed --edges edges.csv --out vectors.parquet",
      "  kith embed --store store --weights calls --q 0.5 --out vectors.emb"
    })
final class EmbedCommand extends GraphJob {
  private static final String DEFAULT = " Default: ${DEFAULT-VALUE}.";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description =
          "The vectors: word2vec text if the name ends in .txt, .emb, .vec or .w2v, or else a table of id,x0,x1...; - is standard output.")
  Path out;

  @Option(
      names = "--out-format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. Default: auto, by the name of --out.")
  EmbedOptions.Format format = EmbedOptions.Format.AUTO;

  @Option(
      names = "--weights",
      paramLabel = "COLUMN",
      description = "Walk along ties in proportion to this column. Default: along all alike.")
  @Nullable String weights;

  @Option(names = "--dimensions", paramLabel = "N", description = "Numbers in a vector." + DEFAULT)
  int dimensions = Node2VecOptions.DEFAULTS.dimensions();

  @Option(names = "--walks", paramLabel = "N", description = "Walks from each person." + DEFAULT)
  int walks = Node2VecOptions.DEFAULTS.walks();

  @Option(names = "--walk-length", paramLabel = "N", description = "People in a walk." + DEFAULT)
  int length = Node2VecOptions.DEFAULTS.length();

  @Option(
      names = "--window",
      paramLabel = "N",
      description = "How many steps apart two people still count as near." + DEFAULT)
  int window = Node2VecOptions.DEFAULTS.window();

  @Option(
      names = "--negatives",
      paramLabel = "N",
      description = "Random people set against each near pair." + DEFAULT)
  int negatives = Node2VecOptions.DEFAULTS.negatives();

  @Option(
      names = "--p",
      paramLabel = "P",
      description = "Above 1, walks turn back less often." + DEFAULT)
  double p = Node2VecOptions.DEFAULTS.p();

  @Option(
      names = "--q",
      paramLabel = "Q",
      description = "Above 1, walks stay near where they were; below 1, they roam." + DEFAULT)
  double q = Node2VecOptions.DEFAULTS.q();

  @Mixin FileOptions.WithWork files;

  EmbedCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    EmbedOptions options =
        new EmbedOptions(
            out,
            format,
            weights,
            new Node2VecOptions(dimensions, walks, length, window, negatives, p, q));
    check(Stream.empty(), out);
    try (Kith kith = Kith.start(files.apply(settings(), out, store));
        SocialGraph graph = openGraph(kith)) {
      List<String> columns = graph.info().interactions();
      if (weights == null && !columns.isEmpty()) {
        tell(
            "All ties weigh the same. --weights takes one of: " + String.join(", ", columns) + ".");
      }
      EmbedSummary vectors = summary.put("vectors", graph.embed(options));
      tell(
          Text.format(
              "Wrote %,d vectors of length %d to %s.",
              vectors.people(), vectors.dimensions(), ResultAccount.place(out)));
      if (vectors.unreached() > 0) {
        tell(
            Text.format(
                "People without a tie to walk along have a vector of zeros: %,d.",
                vectors.unreached()));
      }
    }
  }
}
