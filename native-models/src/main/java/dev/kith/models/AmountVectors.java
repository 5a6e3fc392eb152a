package dev.kith.models;

import static dev.kith.models.Casm.EMBEDDING;

import dev.kith.models.kernel.Kernels;
import dev.kith.models.kernel.RowKernels;
import java.util.Arrays;

/**
 * Graph attention (Veličković et al., 2018) over similar amounts: an amount's vector is its own row
 * plus a weighted mean of the rows of its bag. The layers that read it are linear, so they stand in
 * for the attention's own linear map. An amount with nothing similar is just its row.
 */
final class AmountVectors extends TokenVectors {
  private static final float LEAK = 0.2f;

  /** One output over the amount's own row and a similar one, side by side. */
  private final Layer similar;

  private final int bagSize;
  private final float[] scorer = new float[2 * EMBEDDING];
  private final float[] dScorer = new float[2 * EMBEDDING];
  private final float[] lanes = new float[Kernels.BLOCK];
  private final float[] shares;
  private final float[] slopes;
  private final float[] dShares;

  AmountVectors(Casm shape, Layout layout, float[] weights) {
    super(shape.amounts(), layout.layer(Casm.AMOUNTS), weights);
    similar = layout.layer("similar");
    bagSize = shape.amounts().largestBag();
    shares = new float[shape.amounts().bags().size() * bagSize];
    slopes = new float[shares.length];
    dShares = new float[bagSize];
  }

  @Override
  void forget() {
    super.forget();
    for (int i = 0; i < scorer.length; i++) {
      scorer[i] = weights[similar.weightOffset(i)];
    }
  }

  @Override
  void compute(int slot, int[] bag, Dropout dropout) {
    System.arraycopy(weights, bag[0], vectors, slot * EMBEDDING, EMBEDDING);
    if (bag.length == 1) {
      return;
    }
    int at = slot * bagSize;
    float own = weights[similar.biasOffset()] + dot(weights, bag[0], scorer, 0);
    for (int j = 0; j < bag.length; j++) {
      float score = own + dot(weights, bag[j], scorer, EMBEDDING);
      slopes[at + j] = score > 0 ? 1 : LEAK;
      shares[at + j] = slopes[at + j] * score;
    }
    Softmax.apply(shares, at, bag.length);
    for (int j = 0; j < bag.length; j++) {
      RowKernels.addScaled(weights, bag[j], shares[at + j], vectors, slot * EMBEDDING, EMBEDDING);
    }
  }

  private float dot(float[] x, int xAt, float[] y, int yAt) {
    return RowKernels.dot(x, xAt, y, yAt, EMBEDDING, lanes);
  }

  @Override
  void backward(float[] gradient) {
    Arrays.fill(dScorer, 0);
    gradient[similar.biasOffset()] = 0;
    super.backward(gradient);
    for (int i = 0; i < dScorer.length; i++) {
      gradient[similar.weightOffset(i)] = dScorer[i];
    }
  }

  @Override
  void backward(int slot, int[] bag, float[] dVectors, float[] gradient) {
    int vector = slot * EMBEDDING;
    Kernels.add(dVectors, vector, gradient, bag[0], EMBEDDING);
    if (bag.length == 1) {
      return;
    }
    int at = slot * bagSize;
    for (int j = 0; j < bag.length; j++) {
      dShares[j] = dot(dVectors, vector, weights, bag[j]);
      RowKernels.addScaled(dVectors, vector, shares[at + j], gradient, bag[j], EMBEDDING);
    }
    Softmax.backward(shares, at, dShares, bag.length);
    float dOwn = 0;
    for (int j = 0; j < bag.length; j++) {
      float dScore = slopes[at + j] * dShares[j];
      throughScorer(dScore, bag[j], EMBEDDING, gradient);
      dOwn += dScore;
    }
    throughScorer(dOwn, bag[0], 0, gradient);
    gradient[similar.biasOffset()] += dOwn;
  }

  private void throughScorer(float dScore, int row, int half, float[] gradient) {
    RowKernels.addScaled(scorer, half, dScore, gradient, row, EMBEDDING);
    RowKernels.addScaled(weights, row, dScore, dScorer, half, EMBEDDING);
  }
}
