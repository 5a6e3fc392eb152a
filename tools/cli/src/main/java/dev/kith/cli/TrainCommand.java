package dev.kith.cli;

import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.Model;
import dev.kith.SocialGraph;
import dev.kith.api.Shard;
import dev.kith.api.TrainOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "train",
    customSynopsis = "kith train (--store DIR | --edges FILE...) --labels FILE --model FILE",
    description = "Learn from labelled ties and save the model.",
    footer = "  kith train --store store --labels labels.csv --model ties.model")
final class TrainCommand extends GraphJob {
  @Option(
      names = "--labels",
      required = true,
      paramLabel = "FILE",
      description = TrainingOptions.LABELS)
  Path labelFile;

  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description = "Where to save the model.")
  Path modelFile;

  @Mixin TrainingOptions training;
  @Mixin ShardOptions sharding;
  @Mixin FileOptions.WithWork files;

  TrainCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    training.check(List.of(training.method));
    Optional<Shard> shard = sharding.shard(inputs.given());
    check(Stream.of(labelFile, training.rules), null, modelFile);
    try (Kith kith = Kith.start(files.apply(settings(), modelFile, store))) {
      TrainOptions options = training.options(kith);
      SocialGraph graph = openGraph(kith);
      LabelSet labels = readLabels(graph, labelFile);
      if (shard.isPresent()) {
        graph.trainShard(labels, options, shard.get());
        tell(ShardOptions.account(shard.get()));
        return;
      }
      Model model = graph.train(labels, options);
      kith.save(model, modelFile);
      tell(ResultAccount.ofSaving(modelFile));
      tell(model.info().validation());
    }
  }
}
