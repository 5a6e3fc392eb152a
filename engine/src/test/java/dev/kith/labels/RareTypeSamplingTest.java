package dev.kith.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.kith.storage.api.Inputs;
import dev.kith.testing.Tables;
import dev.kith.testing.TestStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RareTypeSamplingTest {
  private static final int REPORTER_COUNT = 1000;
  private static final int LABELS_PER_REPORTER = 5;
  private static final int SAMPLE_SIZE = 500;

  @TempDir Path directory;

  /** One reporter has the only labels of a type, and another those of a subtype. */
  private Path writeLabels() {
    List<String> lines = new ArrayList<>(List.of("source,target,type,subtype"));
    for (int label = 0; label < REPORTER_COUNT * LABELS_PER_REPORTER; label++) {
      int reporter = label / LABELS_PER_REPORTER;
      String names =
          switch (reporter) {
            case 0 -> "rare,";
            case 1 -> "common,rare";
            default -> "common,common";
          };
      lines.add(reporter + "," + (REPORTER_COUNT + label) + "," + names);
    }
    return Tables.write(directory.resolve("labels.csv"), lines);
  }

  @Test
  void everyTypeAndSubtypeIsSampledAndWeightedToItsFrequency() {
    Path file = writeLabels();
    try (TestStore store = TestStore.of(directory, Inputs.ofEdges(file))) {
      KnownLabels labels = store.labels(file);
      LabelIndex index = new LabelIndex(labels);
      Reporters reporters = new Reporters(index, store.store().graph());
      int channelCount = labels.taxonomy().channels();
      double[] expectedWeights = new double[channelCount];
      for (int label = 0; label < labels.size(); label++) {
        expectedWeights[labels.getChannel(label)] += (double) SAMPLE_SIZE / labels.size();
      }

      for (int seed = 0; seed < 5; seed++) {
        Folds folds = new Folds(index, reporters, SAMPLE_SIZE, seed);

        double[] weights = new double[channelCount];
        for (int c = 0; c < folds.cases(); c++) {
          weights[labels.getChannel(folds.label(c))] += folds.getSamplingWeight(c);
          assertThat(folds.labelsOf(folds.fold(c)).get(folds.label(c))).isTrue();
        }
        for (int channel = 0; channel < channelCount; channel++) {
          assertThat(weights[channel]).isCloseTo(expectedWeights[channel], withinPercentage(2));
        }
      }
    }
  }
}
