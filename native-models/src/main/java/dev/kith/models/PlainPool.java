package dev.kith.models;

import dev.kith.models.kernel.RowKernels;
import java.util.Arrays;

/** The mean of the states, their maximum, or both side by side. */
final class PlainPool implements StatePool {
  private final Sequences sequences;
  private final Place place;
  private final int width;
  private final boolean mean;
  private final boolean max;

  /** For each rank and column, where the maximum lies in the states. */
  private final int[] winners;

  PlainPool(Sequences sequences, Place place, int width, boolean mean, boolean max) {
    this.sequences = sequences;
    this.place = place;
    this.width = width;
    this.mean = mean;
    this.max = max;
    winners = new int[sequences.maxRows() * width];
  }

  @Override
  public void forward(float[] states, float[] joined) {
    for (int rank = 0; rank < sequences.reaching(0); rank++) {
      int at = place.of(sequences.row(rank));
      int length = sequences.length(rank);
      for (int step = 0; mean && step < length; step++) {
        int state = sequences.event(rank, step) * width;
        RowKernels.addScaled(states, state, 1f / length, joined, at, width);
      }
      for (int column = 0; max && column < width; column++) {
        int winner = winner(states, rank, column);
        winners[rank * width + column] = winner;
        joined[at + (mean ? width : 0) + column] = states[winner];
      }
    }
  }

  private int winner(float[] states, int rank, int column) {
    int winner = sequences.event(rank, 0) * width + column;
    for (int step = 1; step < sequences.length(rank); step++) {
      int rival = sequences.event(rank, step) * width + column;
      winner = states[rival] > states[winner] ? rival : winner;
    }
    return winner;
  }

  @Override
  public void backward(float[] states, float[] dJoined, float[] dStates, float[] gradient) {
    Arrays.fill(dStates, 0, sequences.events() * width, 0);
    for (int rank = 0; rank < sequences.reaching(0); rank++) {
      int at = place.of(sequences.row(rank));
      int length = sequences.length(rank);
      for (int step = 0; mean && step < length; step++) {
        int state = sequences.event(rank, step) * width;
        RowKernels.addScaled(dJoined, at, 1f / length, dStates, state, width);
      }
      for (int column = 0; max && column < width; column++) {
        dStates[winners[rank * width + column]] += dJoined[at + (mean ? width : 0) + column];
      }
    }
  }
}
