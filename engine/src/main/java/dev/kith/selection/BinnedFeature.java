package dev.kith.selection;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A feature discretised at its quantiles, with the bin of each row of an {@link EdgeSample}. */
final class BinnedFeature {
  private static final int MAX_BIN_COUNT = 32;

  private final EdgeFeature feature;

  /** The inclusive upper bound of each bin but the last. */
  private final float[] bounds;

  private final byte[] binOfRow;

  BinnedFeature(EdgeFeature feature, EdgeSample sample) {
    this.feature = feature;
    float[] values = sample.extractValues(feature);
    double[] sorted =
        Arrays.stream(sample.selectBalancedRows())
            .mapToDouble(row -> values[row])
            .sorted()
            .toArray();
    double[] quantiles =
        IntStream.range(1, MAX_BIN_COUNT)
            .mapToDouble(i -> sorted[i * sorted.length / MAX_BIN_COUNT])
            .distinct()
            .toArray();
    bounds = new float[quantiles.length];
    for (int i = 0; i < bounds.length; i++) {
      bounds[i] = (float) quantiles[i];
    }
    binOfRow = new byte[values.length];
    for (int row = 0; row < values.length; row++) {
      binOfRow[row] = (byte) findBin(values[row]);
    }
  }

  private int findBin(float value) {
    int index = Arrays.binarySearch(bounds, value);
    return index >= 0 ? index : -index - 1;
  }

  String getName() {
    return feature.name();
  }

  int getBinCount() {
    return bounds.length + 1;
  }

  int getBin(int row) {
    return binOfRow[row];
  }

  /** For any edge, sampled or not. */
  int computeBin(int source, int target, long arc) {
    return findBin(feature.extractor().extract(source, target, arc));
  }

  /** For each bin, how many rows in [start, end) are in it or in a lower one. */
  int[] countCumulatively(int start, int end) {
    int[] counts = new int[getBinCount()];
    for (int row = start; row < end; row++) {
      counts[binOfRow[row]]++;
    }
    for (int bin = 1; bin < counts.length; bin++) {
      counts[bin] += counts[bin - 1];
    }
    return counts;
  }
}
