package dev.kith.api;

import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What to predict and where to write it.
 *
 * @param out the table of predictions; {@code -} is standard output
 * @param callback gets the rows in place of a table: in order, on one of the job's threads at a
 *     time
 * @param pairs a table of the pairs to classify, in its order; null for every edge
 * @param reading how to read {@code pairs}
 * @param bothDirections whether each edge is written from both ends
 * @param minConfidence an edge with less confidence than this is left without a type
 * @param maxDrift a graph whose {@link Drift#score} is higher than this is refused
 * @param divider null for the one that the model was trained with
 */
public record PredictOptions(
    @Nullable Path out,
    @Nullable Consumer<Prediction> callback,
    @Nullable Path pairs,
    ReadOptions reading,
    boolean bothDirections,
    Decision decision,
    double minConfidence,
    double maxDrift,
    @Nullable Divider divider) {
  public PredictOptions {
    if ((out == null) == (callback == null)) {
      throw new UsageException("Predictions go either to a table or to a callback.");
    }
    if (!(minConfidence >= 0 && minConfidence <= 1)) {
      throw new UsageException(
          "The least confidence must be from 0 to 1, not " + minConfidence + ".");
    }
    if (!(maxDrift >= 0)) {
      throw new UsageException("The most drift must be 0 or more, not " + maxDrift + ".");
    }
  }

  /** Every edge once, each with a type, into a table. */
  public static PredictOptions to(Path out) {
    return to(out, null);
  }

  /**
   * The same into a callback. An exception that it throws ends the job, and is thrown as it was.
   */
  public static PredictOptions to(Consumer<Prediction> callback) {
    return to(null, callback);
  }

  private static PredictOptions to(@Nullable Path out, @Nullable Consumer<Prediction> callback) {
    return new PredictOptions(
        out,
        callback,
        null,
        ReadOptions.DEFAULTS,
        false,
        Decision.BALANCED,
        0,
        Double.POSITIVE_INFINITY,
        null);
  }

  public PredictOptions withPairs(@Nullable Path pairs) {
    return new PredictOptions(
        out, callback, pairs, reading, bothDirections, decision, minConfidence, maxDrift, divider);
  }

  public PredictOptions withReading(ReadOptions reading) {
    return new PredictOptions(
        out, callback, pairs, reading, bothDirections, decision, minConfidence, maxDrift, divider);
  }

  public PredictOptions withBothDirections(boolean bothDirections) {
    return new PredictOptions(
        out, callback, pairs, reading, bothDirections, decision, minConfidence, maxDrift, divider);
  }

  public PredictOptions withDecision(Decision decision) {
    return new PredictOptions(
        out, callback, pairs, reading, bothDirections, decision, minConfidence, maxDrift, divider);
  }

  public PredictOptions withMinConfidence(double minConfidence) {
    return new PredictOptions(
        out, callback, pairs, reading, bothDirections, decision, minConfidence, maxDrift, divider);
  }

  public PredictOptions withMaxDrift(double maxDrift) {
    return new PredictOptions(
        out, callback, pairs, reading, bothDirections, decision, minConfidence, maxDrift, divider);
  }

  public PredictOptions withDivider(@Nullable Divider divider) {
    return new PredictOptions(
        out, callback, pairs, reading, bothDirections, decision, minConfidence, maxDrift, divider);
  }
}
