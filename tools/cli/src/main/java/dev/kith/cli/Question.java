package dev.kith.cli;

import dev.kith.ClassifiedGraph;
import dev.kith.Kith;
import dev.kith.Model;
import dev.kith.SocialGraph;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that asks about the types which a model gives the ties of a graph. */
abstract class Question extends GraphJob {
  static final String MODEL = "The model that classified the graph.";

  @Option(
      names = "--labels",
      paramLabel = "FILE",
      description = "Known ties. Default: those of the model's last prediction on this store.")
  @Nullable Path labelFile;

  @Option(names = "--no-labels", description = "Classify from the graph alone.")
  boolean noLabels;

  @Mixin FileOptions.WithWork files;

  Question(Terminal terminal) {
    super(terminal);
  }

  void ask(Path modelFile, @Nullable Path out, Consumer<ClassifiedGraph> question) {
    ask(modelFile, out, (_, classified) -> question.accept(classified));
  }

  void ask(Path modelFile, @Nullable Path out, BiConsumer<SocialGraph, ClassifiedGraph> question) {
    try (Kith kith = Kith.start(files.apply(settings(), out, store))) {
      Model model = kith.loadModel(modelFile);
      try (SocialGraph graph = openGraph(kith, model);
          ClassifiedGraph classified = classified(graph, model)) {
        question.accept(graph, classified);
      }
    }
  }

  ClassifiedGraph classified(SocialGraph graph, Model model) {
    if (noLabels && labelFile != null) {
      throw new UsageException("Give --labels or --no-labels, not both.");
    }
    if (labelFile != null) {
      return graph.classified(model, readLabels(graph, labelFile));
    }
    return noLabels ? graph.classifiedWithoutLabels(model) : graph.classified(model);
  }
}
