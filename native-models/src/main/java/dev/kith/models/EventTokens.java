package dev.kith.models;

import dev.kith.models.TokenVectors.Projection;
import dev.kith.models.kernel.Kernels;
import dev.kith.models.kernel.RowKernels;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of each event's two tokens, through the cross layer and into the encoder.
 *
 * <p>Crossing an amount a with a date d gives a (1 + d·w): the vector times a <em>gain</em>. The
 * encoder's first step is linear, so it is applied to each token once and scaled for each event.
 */
final class EventTokens {
  private final TokenVectors vectors;
  private final Sequences sequences;
  private final int column;
  private final int[] slotOfEvent;

  /** What this token adds to the gain of the other. */
  private final @Nullable Projection cross;

  private final List<Projection> projections = new ArrayList<>();
  private final float[] lanes = new float[Kernels.BLOCK];
  private final float[][] dProjections;
  private float[] dCross = {};

  /** Reads the token in this column of each event. */
  EventTokens(
      String name,
      int column,
      TokenVectors vectors,
      Casm shape,
      Layout layout,
      Sequences sequences) {
    this.vectors = vectors;
    this.sequences = sequences;
    this.column = column;
    slotOfEvent = new int[sequences.maxEvents()];
    for (String direction : shape.directions()) {
      projections.add(vectors.new Projection(layout.layer(direction + "_" + name)));
    }
    cross = shape.design().cross() ? vectors.new Projection(layout.layer("cross_" + name)) : null;
    if (cross != null) {
      projections.add(cross);
    }
    dProjections = new float[projections.size()][];
  }

  void weightsChanged() {
    vectors.forget();
    for (int i = 0; i < projections.size(); i++) {
      projections.get(i).forget();
    }
  }

  void forward(Dropout dropout) {
    float[] inputs = sequences.inputs();
    for (int rank = 0; rank < sequences.rows(); rank++) {
      for (int step = 0; step < sequences.length(rank); step++) {
        int token = (int) inputs[sequences.inputAt(rank, step) + column];
        slotOfEvent[sequences.event(rank, step)] = vectors.slot(token, dropout);
      }
    }
    for (int i = 0; i < projections.size(); i++) {
      projections.get(i).catchUp();
    }
  }

  private float gainOfOther(int event) {
    return cross == null ? 1 : 1 + cross.output[slotOfEvent[event] * cross.width];
  }

  /** Adds an event's share of the encoder's input in one direction. */
  void addTo(int direction, int event, EventTokens other, float[] sum, int at) {
    Projection projection = projections.get(direction);
    int row = slotOfEvent[event] * projection.width;
    RowKernels.addScaled(
        projection.output, row, other.gainOfOther(event), sum, at, projection.width);
  }

  void clearGradients() {
    vectors.clearGradients();
    for (int i = 0; i < dProjections.length; i++) {
      dProjections[i] = projections.get(i).newGradient();
    }
    dCross = dProjections[dProjections.length - 1];
  }

  /** Takes back one call of {@link #addTo}. */
  void addGradient(int direction, int event, EventTokens other, float[] dSum, int at) {
    Projection projection = projections.get(direction);
    int width = projection.width;
    int row = slotOfEvent[event] * width;
    RowKernels.addScaled(dSum, at, other.gainOfOther(event), dProjections[direction], row, width);
    if (cross != null) {
      other.dCross[other.slotOfEvent[event] * cross.width] +=
          RowKernels.dot(dSum, at, projection.output, row, width, lanes);
    }
  }

  void backward(float[] gradient, boolean tuned) {
    for (int i = 0; i < projections.size(); i++) {
      projections.get(i).backward(gradient);
    }
    if (tuned) {
      vectors.backward(gradient);
    }
  }
}
