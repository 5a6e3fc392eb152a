package dev.kith.selection;

import dev.kith.storage.task.Workers;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the features whose distribution differs between labelled and unlabelled edges. */
record BiasDetector(Workers workers, EdgeSample sample, List<EdgeFeature> features) {
  /** The nominal chance that a random survey is called biased, after a Bonferroni correction. */
  private static final double SIGNIFICANCE_LEVEL = 0.001;

  private static final int MAX_GAPS_TESTED = 3;

  /**
   * @param biased the features that differ significantly; if there are gaps, theirs is first
   * @param shifted those, then others that differ at all
   */
  record Finding(List<EdgeFeature> biased, List<EdgeFeature> shifted, List<TypeGap> gaps) {}

  private record FeatureResult(EdgeFeature feature, double statistic, List<TypeGap> gaps) {
    TypeGap findLargestGap() {
      return gaps.stream().max(Comparator.comparingDouble(TypeGap::expectedCount)).orElseThrow();
    }
  }

  Optional<Finding> detect() {
    List<FeatureResult> results = testFeatures(sample);
    if (results.getFirst().statistic() > computeThreshold(1)) {
      return Optional.of(createFinding(results, computeThreshold(1), selectGaps(results)));
    }
    // Types that are labelled in different ranges of a feature can cancel out in its distribution.
    return results.stream()
        .filter(result -> !result.gaps().isEmpty())
        .sorted(Comparator.comparingDouble(result -> -result.findLargestGap().expectedCount()))
        .limit(MAX_GAPS_TESTED)
        .map(this::detectInsideGap)
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** If the selection caused a gap, the missing type shifts the other features inside it. */
  private Optional<Finding> detectInsideGap(FeatureResult withGaps) {
    EdgeSample inside = sample.filterRows(withGaps.findLargestGap()::containsRow);
    if (inside.getUnlabelledRowCount() < ShiftTest.MIN_DISTANCE * sample.getUnlabelledRowCount()) {
      return Optional.empty();
    }
    List<FeatureResult> results = testFeatures(inside);
    double threshold = computeThreshold(MAX_GAPS_TESTED);
    return results.getFirst().statistic() > threshold
        ? Optional.of(createFinding(results, threshold, Optional.of(withGaps)))
        : Optional.empty();
  }

  private double computeThreshold(int testsPerFeature) {
    return StrictMath.log(testsPerFeature * features.size() / SIGNIFICANCE_LEVEL);
  }

  /** The most significant first. */
  private List<FeatureResult> testFeatures(EdgeSample rows) {
    ShiftTest test = new ShiftTest(rows);
    FeatureResult[] results = new FeatureResult[features.size()];
    workers.forEach(
        results.length,
        () ->
            i -> {
              BinnedFeature binned = new BinnedFeature(features.get(i), rows);
              results[i] =
                  new FeatureResult(
                      features.get(i),
                      test.computeStatistic(binned),
                      TypeGap.findAll(rows, binned, test.getMaxDesignEffect()));
            });
    return Arrays.stream(results)
        .sorted(Comparator.comparingDouble(FeatureResult::statistic).reversed())
        .toList();
  }

  /**
   * Many gaps are real: no household is without common neighbors. The selection is blamed for a gap
   * in the most biased feature that also lacks labels as a whole, or for one in degree with a shift
   * inside it.
   */
  private Optional<FeatureResult> selectGaps(List<FeatureResult> results) {
    FeatureResult top = results.getFirst();
    if (top.gaps().stream().anyMatch(gap -> gap.labelDeficit() >= ShiftTest.MIN_DISTANCE)) {
      return Optional.of(top);
    }
    return results.stream()
        .filter(result -> result.feature().name().equals(EdgeFeatures.DEGREE))
        .filter(result -> !result.gaps().isEmpty() && detectInsideGap(result).isPresent())
        .findFirst();
  }

  private static Finding createFinding(
      List<FeatureResult> results, double threshold, Optional<FeatureResult> withGaps) {
    return new Finding(
        listFeatures(withGaps, results, threshold),
        listFeatures(withGaps, results, 0),
        withGaps.map(FeatureResult::gaps).orElse(List.of()));
  }

  private static List<EdgeFeature> listFeatures(
      Optional<FeatureResult> first, List<FeatureResult> results, double threshold) {
    return Stream.concat(
            first.stream(), results.stream().filter(result -> result.statistic() > threshold))
        .map(FeatureResult::feature)
        .distinct()
        .toList();
  }
}
