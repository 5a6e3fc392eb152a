package dev.kith.cli;

import dev.kith.ClassifiedGraph;
import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.Model;
import dev.kith.SocialGraph;
import dev.kith.api.GenerateOptions;
import dev.kith.api.GenerateOptions.Table;
import dev.kith.api.NetworkSize;
import dev.kith.api.PredictOptions;
import dev.kith.api.ReportOptions;
import dev.kith.api.Scores;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    customSynopsis = "kith demo [--out DIR] [OPTIONS]",
    description = "Try Kith on a small synthetic network.",
    footer = {"  kith demo", "  kith demo --out first-try"})
final class DemoCommand extends Job {
  private static final NetworkSize SIZE = NetworkSize.of(2000, 50_000);
  private static final double SURVEY_SHARE = 0.05;

  @Option(
      names = "--out",
      converter = Values.Folder.class,
      paramLabel = "DIR",
      description =
          "The folder for the inputs, predictions.csv and report.html. Default: ${DEFAULT-VALUE}.")
  Path out = Path.of("kith-demo");

  @Mixin FileOptions.WithTemp files;

  DemoCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    GenerateOptions network = GenerateOptions.to(out, SIZE).withSurveyShare(SURVEY_SHARE);
    Path edges = network.pathOf(Table.EDGES);
    Path nodes = network.pathOf(Table.NODES);
    Path labelFile = network.pathOf(Table.LABELS);
    Path predictions = out.resolve("predictions.csv");
    try (Kith kith = Kith.start(files.apply(settings().withTempDir(out), predictions, null))) {
      tell(ResultAccount.of(network, kith.generate(network)));
      try (SocialGraph graph = kith.ingest(Inputs.ofEdges(edges).withNodes(nodes))) {
        LabelSet labels = graph.readLabels(labelFile, ReadOptions.DEFAULTS);
        Model model = graph.train(labels, TrainOptions.DEFAULTS);
        tell(ScoreAccount.of(model.info().validation()));
        tell(
            ResultAccount.of(
                graph.predict(model, labels, PredictOptions.to(predictions)), predictions));
        ReportOptions report = ReportOptions.to(out.resolve("report.html"));
        try (ClassifiedGraph classified = graph.classified(model)) {
          classified.report(report);
        }
        tell(ResultAccount.of(report));
      }
      Scores scores =
          kith.evaluate(predictions, network.pathOf(Table.TRUTH), ReadOptions.DEFAULTS).scores();
      terminal.result(
          Text.format(
              "Against the true types of %,d edges between people nobody asked:\n%s",
              scores.rows(), ScoreAccount.brief(scores)));
    }
    tell(
        "\nFor your own graph, shape its tables like these and run:\n  kith run --edges edges.csv --nodes nodes.csv --labels labels.csv \\\n      --out predictions.csv");
  }
}
