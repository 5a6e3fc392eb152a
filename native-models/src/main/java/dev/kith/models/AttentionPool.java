package dev.kith.models;

import static dev.kith.models.Casm.HEADS;
import static dev.kith.models.Casm.HIDDEN;

import dev.kith.models.kernel.Kernels;
import dev.kith.models.kernel.RowKernels;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Multi-head attention. Each head scores a state h by w·tanh(h K + u Q), where u is the people's
 * features, and takes the mean of the states under the softmax of its scores. Self-attention has no
 * Q. The two terms are added: set side by side, the people's would cancel in the softmax.
 */
final class AttentionPool implements StatePool {
  private final Sequences sequences;
  private final Place place;
  private final int width;
  private final int steps;
  private final Affine keys;
  private final @Nullable Affine queries;
  private final Affine scores;

  /** By rank, head and step. */
  private final float[] shares;

  private final float[] dShares;
  private final float[] lanes = new float[Kernels.BLOCK];
  private final Gradients dScores;
  private final Gradients dKeys;
  private final Gradients dQueries;

  AttentionPool(Casm shape, Layout layout, float[] weights, Sequences sequences, Place place) {
    this.sequences = sequences;
    this.place = place;
    width = shape.stateWidth();
    steps = shape.widths().steps();
    keys = new Affine(layout.layer("key"), weights, sequences.maxEvents());
    queries =
        shape.design().pooling() == Casm.Pooling.USER_ATTENTION
            ? new Affine(layout.layer("query"), weights, sequences.maxRows())
            : null;
    scores = new Affine(layout.layer("score"), weights, sequences.maxEvents());
    shares = new float[sequences.maxEvents() * HEADS];
    dShares = new float[steps];
    dScores = new Gradients(scores.output.length);
    dKeys = new Gradients(keys.output.length);
    dQueries = new Gradients(sequences.maxRows() * HIDDEN);
  }

  private int sharesAt(int rank, int head) {
    return (rank * HEADS + head) * steps;
  }

  /** The mean over the heads of an event's weight in the last forward pass. */
  float attention(int rank, int step) {
    float sum = 0;
    for (int head = 0; head < HEADS; head++) {
      sum += shares[sharesAt(rank, head) + step];
    }
    return sum / HEADS;
  }

  @Override
  public void forward(float[] states, float[] joined) {
    keys.input.over(states, 0, width, sequences.events());
    keys.forward(0);
    if (queries != null) {
      queries.input.over(joined, 0, place.stride(), sequences.rows());
      queries.forward(0);
      for (int step = 0; step < sequences.steps(); step++) {
        for (int rank = 0; rank < sequences.reaching(step); rank++) {
          int key = sequences.event(rank, step) * HIDDEN;
          Kernels.add(queries.output, sequences.row(rank) * HIDDEN, keys.output, key, HIDDEN);
        }
      }
    }
    RowKernels.tanh(keys.output, 0, keys.output, 0, keys.outputSize());
    scores.input.over(keys.output, 0, HIDDEN, sequences.events());
    scores.forward(0);
    for (int rank = 0; rank < sequences.reaching(0); rank++) {
      for (int head = 0; head < HEADS; head++) {
        attend(rank, head, states, joined);
      }
    }
  }

  private void attend(int rank, int head, float[] states, float[] joined) {
    int length = sequences.length(rank);
    int at = sharesAt(rank, head);
    for (int step = 0; step < length; step++) {
      shares[at + step] = scores.output[sequences.event(rank, step) * scores.width + head];
    }
    Softmax.apply(shares, at, length);
    int pooled = place.of(sequences.row(rank)) + head * width;
    for (int step = 0; step < length; step++) {
      int state = sequences.event(rank, step) * width;
      RowKernels.addScaled(states, state, shares[at + step], joined, pooled, width);
    }
  }

  @Override
  public void backward(float[] states, float[] dJoined, float[] dStates, float[] gradient) {
    for (int rank = 0; rank < sequences.reaching(0); rank++) {
      for (int head = 0; head < HEADS; head++) {
        backToScores(rank, head, states, dJoined);
      }
    }
    scores.weightGradient(dScores.get(), gradient);
    scores.inputGradient(dScores.get(), dKeys.get());
    RowKernels.tanhBackward(keys.output, dKeys.get(), keys.outputSize());
    keys.weightGradient(dKeys.get(), gradient);
    keys.inputGradient(dKeys.get(), dStates);
    Arrays.fill(dQueries.get(), 0);
    for (int rank = 0; rank < sequences.reaching(0); rank++) {
      backToStates(rank, dJoined, dStates);
    }
    if (queries != null) {
      queries.weightGradient(dQueries.get(), gradient);
    }
  }

  private void backToScores(int rank, int head, float[] states, float[] dJoined) {
    int length = sequences.length(rank);
    int pooled = place.of(sequences.row(rank)) + head * width;
    for (int step = 0; step < length; step++) {
      int state = sequences.event(rank, step) * width;
      dShares[step] = RowKernels.dot(states, state, dJoined, pooled, width, lanes);
    }
    Softmax.backward(shares, sharesAt(rank, head), dShares, length);
    float[] into = dScores.get();
    for (int step = 0; step < length; step++) {
      into[sequences.event(rank, step) * scores.width + head] = dShares[step];
    }
  }

  private void backToStates(int rank, float[] dJoined, float[] dStates) {
    int row = sequences.row(rank);
    for (int step = 0; step < sequences.length(rank); step++) {
      int event = sequences.event(rank, step);
      Kernels.add(dKeys.get(), event * HIDDEN, dQueries.get(), row * HIDDEN, HIDDEN);
      for (int head = 0; head < HEADS; head++) {
        float share = shares[sharesAt(rank, head) + step];
        RowKernels.addScaled(
            dJoined, place.of(row) + head * width, share, dStates, event * width, width);
      }
    }
  }
}
