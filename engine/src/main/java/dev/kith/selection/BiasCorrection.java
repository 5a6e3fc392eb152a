package dev.kith.selection;

import dev.kith.api.SelectionBias;
import dev.kith.job.Job;
import dev.kith.labels.KnownLabels;
import dev.kith.storage.Graph;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Weights held-out labels so that they represent the unlabelled edges. Not thread-safe. */
final class BiasCorrection {
  private static final int MAX_MODEL_FEATURES = 12;
  private static final int MAX_NAMED_FEATURES = 5;

  private final Graph graph;
  private final KnownLabels labels;
  private final PropensityModel propensity;
  private final PropensityStrata strata;
  private final List<TypeGap> gaps;
  private final SelectionBias description;

  /** By label, and 0 until it is computed. */
  private final float[] weights;

  BiasCorrection(Job job, EdgeSample sample, BiasDetector.Finding finding) {
    List<BinnedFeature> features =
        finding.shifted().stream()
            .limit(MAX_MODEL_FEATURES)
            .map(feature -> new BinnedFeature(feature, sample))
            .toList();
    graph = job.graph();
    labels = sample.getLabels();
    weights = new float[labels.size()];
    propensity = new PropensityModel(job, sample, features);
    int labelledCount = sample.getLabelledRowCount();
    int[] unlabelledRows = IntStream.range(labelledCount, sample.getRowCount()).toArray();
    // A held-out reporter can look unlabelled to the classifier, which would overstate the support.
    for (BinnedFeature feature :
        features.subList(0, Math.min(finding.biased().size(), features.size()))) {
      IntSummaryStatistics bins =
          IntStream.range(0, labelledCount).map(feature::getBin).summaryStatistics();
      unlabelledRows =
          Arrays.stream(unlabelledRows)
              .filter(row ->
                  feature.getBin(row) >= bins.getMin() && feature.getBin(row) <= bins.getMax())
              .toArray();
    }
    strata =
        new PropensityStrata(
            propensity.scoreRows(IntStream.range(0, labelledCount).toArray()),
            propensity.scoreRows(unlabelledRows));
    gaps = finding.gaps();
    description =
        new SelectionBias(
            finding.biased().stream()
                .map(EdgeFeature::name)
                .distinct()
                .limit(MAX_NAMED_FEATURES)
                .toList(),
            1 - (double) strata.getSupportedCount() / sample.getUnlabelledRowCount(),
            gaps.stream().map(gap -> labels.taxonomy().types().get(gap.type())).toList());
  }

  SelectionBias getDescription() {
    return description;
  }

  /** Reports each type that {@code label} stands for: its own, and any imputed in a gap. */
  void forEachWeightedType(int label, int reporter, LabelAudit.WeightedTypeConsumer consumer) {
    int source = labels.source(label);
    int target = labels.target(label);
    long arc = graph.findArc(source, target);
    if (weights[label] == 0) {
      weights[label] = strata.getWeight(propensity.scoreEdge(source, target, arc, reporter));
    }
    double remainingFraction = 1;
    for (TypeGap gap : gaps) {
      if (gap.type() != labels.type(label) && gap.containsEdge(source, target, arc)) {
        consumer.accept(gap.type(), gap.prevalence() * weights[label]);
        remainingFraction -= gap.prevalence();
      }
    }
    consumer.accept(labels.type(label), Math.max(0, remainingFraction) * weights[label]);
  }
}
