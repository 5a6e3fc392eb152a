package dev.kith.selection;

import dev.kith.job.Job;
import dev.kith.job.PhaseRunner;
import dev.kith.labels.Folds;
import dev.kith.models.CrossFit;
import dev.kith.models.Examples;
import dev.kith.models.Mlp;
import dev.kith.models.Network;
import dev.kith.models.Recipe;
import dev.kith.models.Scorer;
import dev.kith.storage.task.Phase;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * A cross-fitted classifier of labelled against unlabelled edges. Folds follow reporters, so that
 * it cannot recognise a label by its reporter. Not thread-safe.
 */
final class PropensityModel {
  private static final int HIDDEN_WIDTH = 16;
  private static final int BATCH_SIZE = 128;
  private static final int MAX_STEPS = 400;
  private static final int UNLABELLED = 0;
  private static final int LABELLED = 1;

  private final EdgeSample sample;
  private final List<BinnedFeature> features;
  private final int[] foldOfRow;
  private final List<Scorer> scorers;
  private final float[] inputs;
  private final float[] logits = new float[2];

  PropensityModel(Job job, EdgeSample sample, List<BinnedFeature> features) {
    this.sample = sample;
    this.features = features;
    inputs = new float[features.stream().mapToInt(feature -> feature.getBinCount() - 1).sum()];
    foldOfRow =
        IntStream.range(0, sample.getRowCount())
            .map(row -> (isLabelled(row) ? sample.getReporter(row) : row) % Folds.COUNT)
            .toArray();
    Mlp architecture = new Mlp(inputs.length, List.of(HIDDEN_WIDTH), logits.length);
    Recipe recipe = new Recipe(BATCH_SIZE, 0.003, 0.3, 0, 0, MAX_STEPS, job.seed("propensity"));
    long totalSteps = (Folds.COUNT + 1L) * MAX_STEPS;
    try (Phase phase = job.workers().phase("Measuring selection bias", totalSteps, "steps")) {
      PhaseRunner runner = new PhaseRunner(job.workers(), phase);
      scorers =
          CrossFit.fit(architecture, new RowExamples(), foldOfRow, Folds.COUNT, recipe, runner)
              .heldOut()
              .stream()
              .map(Network::scorer)
              .toList();
    }
  }

  /** The out-of-fold log odds that each sampled row is labelled. */
  float[] scoreRows(int[] rows) {
    float[] scores = new float[rows.length];
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      scores[i] = computeLogOdds(foldOfRow[row], feature -> feature.getBin(row));
    }
    return scores;
  }

  /** The same for any labelled edge. */
  float scoreEdge(int source, int target, long arc, int reporter) {
    return computeLogOdds(
        reporter % Folds.COUNT, feature -> feature.computeBin(source, target, arc));
  }

  private float computeLogOdds(int fold, ToIntFunction<BinnedFeature> binOf) {
    encodeBins(binOf, inputs, 0);
    scorers.get(fold).logits(inputs, 0, inputs.length, 1, logits, 0, logits.length);
    return logits[LABELLED] - logits[UNLABELLED];
  }

  /** Thermometer encoding, in which a threshold on a feature is a single input. */
  private void encodeBins(ToIntFunction<BinnedFeature> binOf, float[] output, int offset) {
    int index = offset;
    for (BinnedFeature feature : features) {
      int bin = binOf.applyAsInt(feature);
      for (int boundary = 1; boundary < feature.getBinCount(); boundary++) {
        output[index++] = bin >= boundary ? 1 : 0;
      }
    }
  }

  private boolean isLabelled(int row) {
    return row < sample.getLabelledRowCount();
  }

  /** Both classes have the same total weight. */
  private final class RowExamples implements Examples {
    @Override
    public int size() {
      return sample.getRowCount();
    }

    @Override
    public void copyInputs(int row, float[] output, int offset) {
      encodeBins(feature -> feature.getBin(row), output, offset);
    }

    @Override
    public int firstClass(int row) {
      return isLabelled(row) ? LABELLED : UNLABELLED;
    }

    @Override
    public float weight(int row) {
      return (float) size()
          / (isLabelled(row) ? sample.getLabelledRowCount() : sample.getUnlabelledRowCount());
    }
  }
}
