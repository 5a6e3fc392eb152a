package example;

import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.Model;
import dev.kith.SocialGraph;
import dev.kith.api.PredictOptions;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import java.nio.file.Path;

/** Classifies the edges.csv of a folder from its labels.csv. */
final class Classify {
  static void main(String[] args) {
    Path tables = Path.of(args[0]);
    try (Kith kith = Kith.start(Settings.defaults())) {
      SocialGraph graph = kith.ingest(Inputs.ofEdges(tables.resolve("edges.csv")));
      LabelSet labels = graph.readLabels(tables.resolve("labels.csv"), ReadOptions.DEFAULTS);
      Model model = graph.train(labels, TrainOptions.DEFAULTS);
      PredictOptions out = PredictOptions.to(tables.resolve("embedded.csv"));
      IO.println(graph.predict(model, labels, out).rowsByType());
    }
  }
}
