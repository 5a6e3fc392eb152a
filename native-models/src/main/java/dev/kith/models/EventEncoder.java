package dev.kith.models;

import static dev.kith.models.Casm.HIDDEN;

import dev.kith.models.kernel.Kernels;
import dev.kith.models.kernel.RowKernels;
import java.util.Arrays;
import java.util.List;

/**
 * One pass over the events, which gives each a state: an LSTM, oldest or newest first, or a linear
 * map. Its own rows lie in the order in which it reads. Each holds the state before and the event's
 * further features, so a step is one multiply, to which the two tokens are added.
 */
final class EventEncoder {
  private final int direction;
  private final Sequences sequences;
  private final EventTokens amounts;
  private final EventTokens dates;
  private final int extras;
  private final int stateWidth;

  /** How much of a row is the state before: nothing for a linear map. */
  private final int memory;

  private final int stride;
  private final float[] rows;
  private final Affine gates;

  /** The part of the gates' layer that reads the state before. */
  private final Affine recurrence;

  /** A row of zeros, then the cell of each row. */
  private final float[] cells;

  private final float[] squashed;
  private final float[] dHidden;
  private final float[] dCells;

  EventEncoder(
      int direction,
      Casm shape,
      Layout layout,
      float[] weights,
      Sequences sequences,
      EventTokens amounts,
      EventTokens dates) {
    this.direction = direction;
    this.sequences = sequences;
    this.amounts = amounts;
    this.dates = dates;
    Layer layer = layout.layer(shape.directions().get(direction));
    extras = shape.widths().extras();
    stateWidth = shape.stateWidth();
    memory = layer.rows() - extras;
    stride = Kernels.pad(layer.rows());
    rows = new float[sequences.maxEvents() * stride];
    gates = new Affine(layer, weights, sequences.maxEvents());
    Layer top = new Layer("", layer.offset(), memory, layer.columns(), List.of(), 0, layer.place());
    recurrence = new Affine(top, weights, sequences.maxRows());
    cells = new float[(1 + sequences.maxEvents()) * memory];
    squashed = new float[sequences.maxEvents() * memory];
    dHidden = new float[sequences.maxRows() * memory];
    dCells = new float[dHidden.length];
  }

  /** The step of a sequence that is read at this turn. */
  private int step(int rank, int turn) {
    return direction == 0 ? turn : sequences.length(rank) - 1 - turn;
  }

  private int stateAt(int event) {
    return event * stateWidth + direction * HIDDEN;
  }

  private int cellBefore(int rank, int turn) {
    return turn == 0 ? 0 : (1 + sequences.event(rank, turn - 1)) * HIDDEN;
  }

  /** Writes this direction's part of every event's state. */
  void forward(float[] states) {
    gates.input.reset(rows, 0);
    for (int turn = 0; turn < sequences.steps(); turn++) {
      int first = sequences.event(0, turn);
      int count = sequences.reaching(turn);
      for (int rank = 0; rank < count; rank++) {
        load(rank, turn, states);
      }
      gates.input.addRows(first * stride, stride, count);
      gates.forward(first);
      for (int rank = 0; rank < count; rank++) {
        advance(rank, turn, states);
      }
    }
  }

  private void load(int rank, int turn, float[] states) {
    int at = sequences.event(rank, turn) * stride;
    if (turn == 0) {
      Arrays.fill(rows, at, at + memory, 0);
    } else {
      int before = stateAt(sequences.event(rank, step(rank, turn - 1)));
      System.arraycopy(states, before, rows, at, memory);
    }
    int features = sequences.inputAt(rank, step(rank, turn)) + 2;
    System.arraycopy(sequences.inputs(), features, rows, at + memory, extras);
  }

  private void advance(int rank, int turn, float[] states) {
    int row = sequences.event(rank, turn);
    int event = sequences.event(rank, step(rank, turn));
    float[] z = gates.output;
    int at = row * gates.width;
    amounts.addTo(direction, event, dates, z, at);
    dates.addTo(direction, event, amounts, z, at);
    if (memory == 0) {
      System.arraycopy(z, at, states, stateAt(event), HIDDEN);
      return;
    }
    RowKernels.sigmoid(z, at, 3 * HIDDEN);
    RowKernels.tanh(z, at + 3 * HIDDEN, z, at + 3 * HIDDEN, HIDDEN);
    RowKernels.cell(z, at, cells, cellBefore(rank, turn), (1 + row) * HIDDEN, HIDDEN);
    RowKernels.tanh(cells, (1 + row) * HIDDEN, squashed, row * HIDDEN, HIDDEN);
    RowKernels.multiply(z, at + 2 * HIDDEN, squashed, row * HIDDEN, states, stateAt(event), HIDDEN);
  }

  /** Goes back through time. The gates' gradients take the gates' place. */
  void backward(float[] dStates, float[] gradient) {
    // A sequence's rows of these stay zero until the pass comes to its last turn.
    Arrays.fill(dHidden, 0);
    Arrays.fill(dCells, 0);
    recurrence.transposeWeights();
    for (int turn = sequences.steps() - 1; turn >= 0; turn--) {
      int count = sequences.reaching(turn);
      for (int rank = 0; rank < count; rank++) {
        retreat(rank, turn, dStates);
      }
      if (turn > 0 && memory > 0) {
        recurrence.inputGradient(gates.output, sequences.event(0, turn), count, dHidden);
      }
    }
    gates.weightGradient(gates.output, gradient);
  }

  private void retreat(int rank, int turn, float[] dStates) {
    int row = sequences.event(rank, turn);
    int event = sequences.event(rank, step(rank, turn));
    float[] z = gates.output;
    int at = row * gates.width;
    if (memory == 0) {
      System.arraycopy(dStates, stateAt(event), z, at, HIDDEN);
    } else {
      int own = rank * HIDDEN;
      Kernels.add(dStates, stateAt(event), dHidden, own, HIDDEN);
      int before = cellBefore(rank, turn);
      RowKernels.cellBackward(
          z, at, cells, before, squashed, row * HIDDEN, dHidden, dCells, own, HIDDEN);
    }
    amounts.addGradient(direction, event, dates, z, at);
    dates.addGradient(direction, event, amounts, z, at);
  }
}
