package dev.kith.cli;

import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.Model;
import dev.kith.SocialGraph;
import dev.kith.api.Divider;
import dev.kith.api.PredictOptions;
import dev.kith.api.Shard;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "predict",
    customSynopsis = "kith predict (--store DIR | --edges FILE...) --model FILE --out FILE",
    description = "Classify edges with a saved model.",
    footer = {
      "  kith predict --store store --model ties.model --labels labels.csv \\",
      "      --out predictions.csv",
      "  kith predict --edges new.csv --model ties.model --no-labels --out -"
    })
final class PredictCommand extends GraphJob {
  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description = "A model that train or run saved.")
  Path modelFile;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = PredictingOptions.OUT)
  Path out;

  @Option(
      names = "--labels",
      paramLabel = "FILE",
      description = "Known ties. They keep their types, and vote on the edges near them.")
  @Nullable Path labelFile;

  @Option(names = "--no-labels", description = "There are none for this graph.")
  boolean noLabels;

  @Option(
      names = "--divider",
      paramLabel = "DIVIDER",
      description = TrainingOptions.DIVIDERS + " Default: the model's.")
  @Nullable Divider divider;

  @Option(
      names = "--max-drift",
      paramLabel = "D",
      description =
          "Fail if the mean of a feature is more than D standard deviations from that of the training graph.")
  double maxDrift = Double.POSITIVE_INFINITY;

  @Mixin PredictingOptions predicting;
  @Mixin ShardOptions sharding;
  @Mixin FileOptions.WithWork files;

  PredictCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    if (noLabels && labelFile != null) {
      throw new UsageException("Give --labels or --no-labels, not both.");
    }
    PredictOptions options =
        predicting.options(out, reading.options()).withDivider(divider).withMaxDrift(maxDrift);
    Shard shard = sharding.shard(inputs.given()).orElse(null);
    check(Stream.of(modelFile, labelFile, predicting.pairs), out);
    try (Kith kith = Kith.start(files.apply(settings(), out, store))) {
      Model model = kith.loadModel(modelFile);
      if (model.info().usesLabels() && labelFile == null && !noLabels) {
        throw new UsageException(
            "This model does better when known labels vote, and a model holds none. Give them with --labels FILE, or say --no-labels.");
      }
      try (SocialGraph graph = openGraph(kith, model)) {
        LabelSet labels = labelFile == null ? null : readLabels(graph, labelFile);
        if (shard != null) {
          graph
              .predictShard(model, labels, options, shard)
              .ifPresent(rows -> tell(rows, shard.partOf(out)));
          tell(ShardOptions.account(shard));
        } else {
          tell(
              labels == null
                  ? graph.predict(model, options)
                  : graph.predict(model, labels, options),
              out);
        }
      }
    }
  }
}
