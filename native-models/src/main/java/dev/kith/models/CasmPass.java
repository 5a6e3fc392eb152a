package dev.kith.models;

import dev.kith.models.kernel.Kernels;
import java.util.Arrays;
import java.util.List;

/** {@link Casm} at work: tokens, cross layer, encoder, pooling and head. */
final class CasmPass implements Pass {
  /** The share of examples that train without their optional features. */
  private static final float WITHOUT_OPTIONAL = 0.5f;

  private final Casm shape;
  private final Sequences sequences;
  private final EventTokens amounts;
  private final EventTokens dates;
  private final EventEncoder[] encoders;
  private final StatePool pool;
  private final DensePass head;
  private final int stride;
  private final float[] states;

  /** What the head reads: the people's features, the side features and the pooled states. */
  private final float[] joined;

  private final Gradients dStates;
  private final Gradients dJoined;

  CasmPass(Casm shape, Layout layout, float[] weights, int maxRows) {
    this.shape = shape;
    sequences = new Sequences(shape.widths(), maxRows);
    amounts =
        new EventTokens(
            "amount", 0, new AmountVectors(shape, layout, weights), shape, layout, sequences);
    dates =
        new EventTokens(
            "date", 1, new DateVectors(shape, layout, weights), shape, layout, sequences);
    encoders = new EventEncoder[shape.directions().size()];
    for (int i = 0; i < encoders.length; i++) {
      encoders[i] = new EventEncoder(i, shape, layout, weights, sequences, amounts, dates);
    }
    stride = Kernels.pad(shape.widths().lengthAt() + shape.pooledWidth());
    StatePool.Place place = new StatePool.Place(shape.widths().lengthAt(), stride);
    pool =
        switch (shape.design().pooling()) {
          case USER_ATTENTION, SELF_ATTENTION ->
              new AttentionPool(shape, layout, weights, sequences, place);
          case MEAN -> new PlainPool(sequences, place, shape.stateWidth(), true, false);
          case MAX -> new PlainPool(sequences, place, shape.stateWidth(), false, true);
          case MEAN_MAX -> new PlainPool(sequences, place, shape.stateWidth(), true, true);
          case CONVOLUTION -> new ConvolutionPool(shape, layout, weights, sequences, place);
        };
    List<Layer> layers = layout.layers();
    int firstDense = layers.size() - shape.head().size() - 1;
    head = new DensePass(layers.subList(firstDense, layers.size()), weights, maxRows);
    states = new float[sequences.maxEvents() * shape.stateWidth()];
    joined = new float[maxRows * stride];
    dStates = new Gradients(states.length);
    dJoined = new Gradients(joined.length);
  }

  @Override
  public void weightsChanged() {
    amounts.weightsChanged();
    dates.weightsChanged();
  }

  @Override
  public float[] forward(float[] inputs, int offset, int inputStride, int rows, Dropout dropout) {
    sequences.pack(inputs, offset, inputStride, rows);
    amounts.forward(dropout);
    dates.forward(dropout);
    for (EventEncoder encoder : encoders) {
      encoder.forward(states);
    }
    Arrays.fill(joined, 0, rows * stride, 0);
    for (int row = 0; row < rows; row++) {
      int first = dropout.strikes(WITHOUT_OPTIONAL) ? shape.widths().optional() : 0;
      int count = shape.widths().lengthAt() - first;
      System.arraycopy(
          inputs, offset + row * inputStride + first, joined, row * stride + first, count);
    }
    pool.forward(states, joined);
    return head.forward(joined, 0, stride, rows, dropout);
  }

  @Override
  public void backward(float[] dLogits, float[] gradient) {
    head.backward(dLogits, gradient, dJoined.get());
    pool.backward(states, dJoined.get(), dStates.get(), gradient);
    amounts.clearGradients();
    dates.clearGradients();
    for (EventEncoder encoder : encoders) {
      encoder.backward(dStates.get(), gradient);
    }
    amounts.backward(gradient, shape.design().tuned());
    dates.backward(gradient, shape.design().tuned());
  }

  /** The weight of each event of one example; none if the pooling is not attention. */
  float[] attention(float[] example) {
    if (!(pool instanceof AttentionPool heads)) {
      return new float[0];
    }
    weightsChanged();
    forward(example, 0, example.length, 1, Dropout.NONE);
    float[] weights = new float[sequences.length(0)];
    for (int step = 0; step < weights.length; step++) {
      weights[step] = heads.attention(0, step);
    }
    return weights;
  }
}
