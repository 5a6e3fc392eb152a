package dev.kith.cli;

import dev.kith.api.Decision;
import dev.kith.api.PredictOptions;
import dev.kith.storage.api.ReadOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which edges to classify, and how to write them. */
@Section(Section.Heading.PREDICTING)
final class PredictingOptions {
  static final String OUT = "The table of predictions; - is standard output.";

  @Option(
      names = "--pairs",
      paramLabel = "FILE",
      description = "Classify only these pairs, in their order.")
  @Nullable Path pairs;

  @Option(names = "--both-directions", description = "Write each edge twice, once from each end.")
  boolean bothDirections;

  @Option(
      names = "--decide",
      paramLabel = "RULE",
      description = "balanced (default) favours rare types; likeliest takes the most probable.")
  Decision decision = Decision.BALANCED;

  @Option(
      names = "--min-confidence",
      paramLabel = "P",
      description = "Leave an edge without a type below this confidence, from 0 to 1.")
  double minConfidence;

  PredictOptions options(Path out, ReadOptions reading) {
    return PredictOptions.to(out)
        .withPairs(pairs)
        .withReading(reading)
        .withBothDirections(bothDirections)
        .withDecision(decision)
        .withMinConfidence(minConfidence);
  }
}
