package dev.kith.models;

import java.util.Arrays;

/** Centres and scales each input for training, then folds itself into the first layer. */
final class Standardiser {
  private static final int SAMPLE = 16_384;

  /** A column that is rarely set is scaled down until no value lies further from its mean. */
  private static final double MAX_DEVIATIONS = 10;

  /**
   * The least spread believed, by itself and relative to the mean. Magnifying less would turn a
   * score that is nearly constant into signal, and a modest value in other data into a huge one.
   */
  private static final double MIN_SPREAD = 0.03;

  private final float[] means;
  private final float[] scales;

  /** Measures the first inputs in a bounded sample of the chosen examples: at least one. */
  Standardiser(int inputs, int exampleWidth, Examples examples, int[] chosen) {
    int[] sample = Sample.of(chosen, SAMPLE);
    float[] row = new float[exampleWidth];
    examples.copyInputs(sample[0], row, 0);
    float[] origin = row.clone();
    float[] least = row.clone();
    float[] most = row.clone();
    float[] sums = new float[inputs];
    float[] squares = new float[inputs];
    for (int example : sample) {
      examples.copyInputs(example, row, 0);
      accumulate(row, origin, sums, squares);
      widen(row, least, most);
    }
    means = new float[inputs];
    scales = new float[inputs];
    for (int i = 0; i < inputs; i++) {
      double shift = (double) sums[i] / sample.length;
      double mean = origin[i] + shift;
      double deviation = Math.sqrt(Math.max(0, squares[i] / sample.length - shift * shift));
      double reach = Math.max(most[i] - mean, mean - least[i]);
      double floor = MIN_SPREAD * Math.max(1, Math.abs(mean));
      double spread = Math.max(Math.max(deviation, reach / MAX_DEVIATIONS), floor);
      if (!Double.isFinite(spread)) {
        throw new IllegalArgumentException("input " + i + " is not finite, or is too large");
      }
      means[i] = (float) mean;
      // Nothing can be learnt about a constant, so the network must ignore it wherever it varies.
      scales[i] = least[i] == most[i] ? 0 : (float) (1 / spread);
    }
  }

  /** Sums distances from one of the rows, which keeps a large mean from drowning the variance. */
  private static void accumulate(float[] row, float[] origin, float[] sums, float[] squares) {
    for (int i = 0; i < sums.length; i++) {
      float distance = row[i] - origin[i];
      sums[i] += distance;
      squares[i] += distance * distance;
    }
  }

  private static void widen(float[] row, float[] least, float[] most) {
    for (int i = 0; i < row.length; i++) {
      least[i] = Math.min(least[i], row[i]);
      most[i] = Math.max(most[i], row[i]);
    }
  }

  void apply(float[] row) {
    for (int i = 0; i < means.length; i++) {
      row[i] = (row[i] - means[i]) * scales[i];
    }
  }

  /** Rewrites a layer that takes standardised inputs into one that takes raw inputs. */
  void foldInto(Layer layer, float[] weights) {
    double[] biases = new double[layer.outputs()];
    int biasOffset = layer.biasOffset();
    Arrays.setAll(biases, output -> weights[biasOffset + output]);
    for (int input = 0; input < Math.min(means.length, layer.rows()); input++) {
      int row = layer.weightOffset(input);
      for (int output = 0; output < biases.length; output++) {
        weights[row + output] *= scales[input];
        biases[output] -= (double) weights[row + output] * means[input];
      }
    }
    for (int output = 0; output < biases.length; output++) {
      weights[biasOffset + output] = (float) biases[output];
    }
  }
}
