package dev.kith.testing;

import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.Model;
import dev.kith.SocialGraph;
import dev.kith.api.PredictOptions;
import dev.kith.api.Settings;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.file.TempFolder;
import java.nio.file.Path;

/** A small generated network, with a model and its predictions, made once for all tests. */
public record TrainedNetwork(Inputs inputs, Path labels, Model model, Path predictions) {
  public static final TrainedNetwork INSTANCE = create();

  private static TrainedNetwork create() {
    TempFolder temp = TempFolder.create(Path.of(System.getProperty("java.io.tmpdir")));
    Runtime.getRuntime().addShutdownHook(new Thread(temp::close));
    Path directory = temp.path();
    Inputs inputs = Tables.generate(directory, 6000, 1, options -> options.withSurveyShare(0.2));
    Path labelFile = directory.resolve("labels.csv");
    Path predictions = directory.resolve("predictions.csv");
    try (Kith kith = Kith.start(Settings.defaults().withTempDir(directory));
        SocialGraph graph = kith.ingest(inputs)) {
      LabelSet labels = graph.readLabels(labelFile, ReadOptions.DEFAULTS);
      Model model = graph.train(labels, Tables.QUICK);
      graph.predict(model, labels, PredictOptions.to(predictions));
      return new TrainedNetwork(inputs, labelFile, model, predictions);
    }
  }

  public LabelSet readLabels(SocialGraph graph) {
    return graph.readLabels(labels, ReadOptions.DEFAULTS);
  }

  /** Predicts every edge, with the labels. */
  public void predict(SocialGraph graph, Path out) {
    graph.predict(model, readLabels(graph), PredictOptions.to(out));
  }
}
