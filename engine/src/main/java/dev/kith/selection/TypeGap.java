package dev.kith.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A range of a biased feature in which a type has no labels. The type may not occur there, or may
 * not have been labelled there (missing not at random). Weights cannot correct the latter, so where
 * the selection is the likely cause, validation imputes the type in the range.
 *
 * @param minBin inclusive
 * @param maxBin inclusive
 * @param prevalence the type's fraction of all labels
 * @param expectedCount the labelled rows that the type would have in the range, at that prevalence
 * @param labelDeficit the range's fraction of the unlabelled edges, less that of the labelled ones
 */
record TypeGap(
    int type,
    BinnedFeature feature,
    int minBin,
    int maxBin,
    double prevalence,
    double expectedCount,
    double labelDeficit) {

  /** In independent observations. By chance, none occurs with a probability of {@code exp(-8)}. */
  private static final double MIN_EXPECTED_COUNT = 8;

  /** Allows for a few wrong labels. */
  private static final double MAX_OBSERVED_TO_EXPECTED = 0.01;

  /** Each type's widest gap. */
  static List<TypeGap> findAll(EdgeSample sample, BinnedFeature feature, double designEffect) {
    int typeCount = sample.getLabels().taxonomy().types().size();
    int[][] countsByType = new int[typeCount][feature.getBinCount()];
    for (int row = 0; row < sample.getLabelledRowCount(); row++) {
      countsByType[sample.getType(row)][feature.getBin(row)]++;
    }
    int[] labelled = feature.countCumulatively(0, sample.getLabelledRowCount());
    int[] unlabelled =
        feature.countCumulatively(sample.getLabelledRowCount(), sample.getRowCount());
    List<TypeGap> gaps = new ArrayList<>();
    for (int type = 0; type < typeCount; type++) {
      Arrays.parallelPrefix(countsByType[type], Integer::sum);
      findWidest(type, feature, countsByType[type], labelled, unlabelled, designEffect)
          .ifPresent(gaps::add);
    }
    return gaps;
  }

  /** The three arrays are cumulative row counts by bin. A gap is at one end of the range. */
  private static Optional<TypeGap> findWidest(
      int type,
      BinnedFeature feature,
      int[] ofType,
      int[] labelled,
      int[] unlabelled,
      double designEffect) {
    int lastBin = labelled.length - 1;
    double prevalence = (double) ofType[lastBin] / labelled[lastBin];
    double maxExpected = MIN_EXPECTED_COUNT * designEffect;
    TypeGap widest = null;
    for (int boundary = 0; boundary < lastBin; boundary++) {
      for (int[] range : new int[][] {{0, boundary}, {boundary + 1, lastBin}}) {
        double expected = prevalence * countInRange(labelled, range);
        if (expected > maxExpected
            && countInRange(ofType, range) <= MAX_OBSERVED_TO_EXPECTED * expected) {
          double deficit =
              countInRange(unlabelled, range) / unlabelled[lastBin]
                  - countInRange(labelled, range) / labelled[lastBin];
          widest = new TypeGap(type, feature, range[0], range[1], prevalence, expected, deficit);
          maxExpected = expected;
        }
      }
    }
    return Optional.ofNullable(widest);
  }

  private static double countInRange(int[] cumulative, int[] range) {
    return cumulative[range[1]] - (range[0] == 0 ? 0 : cumulative[range[0] - 1]);
  }

  boolean containsEdge(int source, int target, long arc) {
    return containsBin(feature.computeBin(source, target, arc));
  }

  boolean containsRow(int row) {
    return containsBin(feature.getBin(row));
  }

  private boolean containsBin(int bin) {
    return bin >= minBin && bin <= maxBin;
  }
}
