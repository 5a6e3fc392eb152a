package dev.kith.cli;

import dev.kith.ClassifiedGraph;
import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.Model;
import dev.kith.SocialGraph;
import dev.kith.api.PredictOptions;
import dev.kith.api.ReportOptions;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    customSynopsis = "kith run (--edges FILE... | --store DIR) --labels FILE --out FILE",
    description = "Read a graph, learn from labelled ties, and classify every edge.",
    footer = {
      "  kith run --edges edges.csv --labels labels.csv --out predictions.csv",
      "  kith run --edges edges.csv --nodes nodes.csv --labels labels.csv \\",
      "      --store store --model ties.model --out predictions.csv"
    })
final class RunCommand extends GraphJob {
  @Option(
      names = "--labels",
      required = true,
      paramLabel = "FILE",
      description = TrainingOptions.LABELS)
  Path labelFile;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = PredictingOptions.OUT)
  Path out;

  @Option(names = "--model", paramLabel = "FILE", description = "Also save the model.")
  @Nullable Path modelFile;

  @Option(names = "--report", paramLabel = "FILE", description = "Also write the HTML report.")
  @Nullable Path report;

  @Mixin ReportingOptions reporting;
  @Mixin TrainingOptions training;
  @Mixin PredictingOptions predicting;
  @Mixin FileOptions.WithWork files;

  RunCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    training.check(List.of(training.method));
    PredictOptions predictOptions = predicting.options(out, reading.options());
    if (report == null && reporting.people != null) {
      throw new UsageException("--people chooses whom the report draws, and needs --report FILE.");
    }
    check(
        Stream.of(labelFile, training.rules, predicting.pairs, reporting.people),
        out,
        modelFile,
        report);
    try (Kith kith = Kith.start(files.apply(settings(), out, store))) {
      TrainOptions trainOptions = training.options(kith);
      SocialGraph graph = openGraph(kith);
      LabelSet labels = readLabels(graph, labelFile);
      ReportOptions page =
          report == null ? null : reporting.options(report, graph, reading.options());
      graph.checkRoom(labels, trainOptions, predictOptions);
      Model model = graph.train(labels, trainOptions);
      tell(model.info().validation());
      if (modelFile != null) {
        kith.save(model, modelFile);
        tell(ResultAccount.ofSaving(modelFile));
      }
      tell(graph.predict(model, labels, predictOptions), out);
      if (page != null) {
        try (ClassifiedGraph classified = graph.classified(model)) {
          classified.report(page);
        }
        tell(ResultAccount.of(page));
      }
    }
  }
}
