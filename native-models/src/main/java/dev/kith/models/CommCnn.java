package dev.kith.models;

/**
 * LoCEC's network for the feature matrix of a local community: square, wide and long convolutions
 * side by side, then two dense layers. The input is row-major, one row for each member, padded with
 * rows of zeros. Padding costs almost nothing.
 */
public record CommCnn(int rows, int columns, int outputs) implements Architecture {
  public static final int MAX_CELLS = 1 << 16;

  public CommCnn {
    if (rows < 1 || columns < 1 || outputs < 1 || (long) rows * columns > MAX_CELLS) {
      throw new IllegalArgumentException(
          "sizes must be positive, with at most %s cells: %s by %s, %s outputs"
              .formatted(MAX_CELLS, rows, columns, outputs));
    }
  }

  @Override
  public int inputs() {
    return rows * columns;
  }
}
