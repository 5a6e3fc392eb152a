package dev.kith.models;

import java.util.Arrays;

/**
 * The events of a batch, packed without padding. Examples are <em>ranked</em>, longest first, and
 * events lie step by step, so the examples that reach a step are the first ranks and their events
 * are one block of rows.
 */
final class Sequences {
  private final Casm.Inputs widths;
  private final int[] rowOfRank;
  private final int[] lengthOfRank;

  /** The first event of each step, and one past the last. */
  private final int[] starts;

  private final int[] nextRank;
  private float[] inputs = {};
  private int offset;
  private int stride;
  private int rows;

  Sequences(Casm.Inputs widths, int maxRows) {
    this.widths = widths;
    rowOfRank = new int[maxRows];
    lengthOfRank = new int[maxRows];
    starts = new int[widths.steps() + 2];
    nextRank = new int[widths.steps() + 1];
  }

  void pack(float[] inputs, int offset, int stride, int rows) {
    this.inputs = inputs;
    this.offset = offset;
    this.stride = stride;
    this.rows = rows;
    Arrays.fill(nextRank, 0);
    for (int row = 0; row < rows; row++) {
      nextRank[lengthOfRow(row)]++;
    }
    for (int length = 0, longer = rows; length < nextRank.length; length++) {
      longer -= nextRank[length];
      nextRank[length] = longer;
      starts[length + 1] = starts[length] + longer;
    }
    for (int row = 0; row < rows; row++) {
      int rank = nextRank[lengthOfRow(row)]++;
      rowOfRank[rank] = row;
      lengthOfRank[rank] = lengthOfRow(row);
    }
  }

  private int lengthOfRow(int row) {
    return (int) inputs[offset + row * stride + widths.lengthAt()];
  }

  int maxRows() {
    return rowOfRank.length;
  }

  int maxEvents() {
    return maxRows() * widths.steps();
  }

  int rows() {
    return rows;
  }

  int events() {
    return starts[widths.steps()];
  }

  /** The length of the longest sequence. */
  int steps() {
    return lengthOfRank[0];
  }

  /** How many sequences have this step. */
  int reaching(int step) {
    return starts[step + 1] - starts[step];
  }

  int row(int rank) {
    return rowOfRank[rank];
  }

  int length(int rank) {
    return lengthOfRank[rank];
  }

  int event(int rank, int step) {
    return starts[step] + rank;
  }

  float[] inputs() {
    return inputs;
  }

  /** Where an event starts in {@link #inputs}. */
  int inputAt(int rank, int step) {
    return offset + rowOfRank[rank] * stride + widths.eventAt(step);
  }
}
