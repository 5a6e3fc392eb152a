package dev.kith.models.kernel;

/**
 * A matrix read in place from an array: element (i, j) is {@code data[rows[i] + columns[j]]}. The
 * two tables express strides, a transpose and the overlapping patches of a convolution alike, so
 * that one multiply serves them all and nothing is copied. Its owner points it at new data freely.
 */
public final class Gather {
  private static final float[] NOTHING = {};

  final int[] rows;
  final int[] columns;
  float[] data = NOTHING;
  int rowCount;

  /** An empty matrix with room for {@code maxRows}, whose columns lie at the given offsets. */
  public Gather(int maxRows, int[] columns) {
    this.rows = new int[maxRows];
    this.columns = columns;
  }

  /** The offsets 0, {@code stride}, 2 {@code stride} and so on. */
  public static int[] strided(int count, int stride) {
    int[] offsets = new int[count];
    for (int i = 0; i < count; i++) {
      offsets[i] = i * stride;
    }
    return offsets;
  }

  /** Keeps the first {@code rowCount} rows, and reads from {@code data} from now on. */
  public void reset(float[] data, int rowCount) {
    this.data = data;
    this.rowCount = rowCount;
  }

  /** Appends evenly spaced rows. */
  public void addRows(int offset, int stride, int count) {
    for (int i = 0; i < count; i++) {
      rows[rowCount + i] = offset + i * stride;
    }
    rowCount += count;
  }

  /** Becomes just these evenly spaced rows of {@code data}. */
  public Gather over(float[] data, int offset, int stride, int count) {
    reset(data, 0);
    addRows(offset, stride, count);
    return this;
  }

  public int rowCount() {
    return rowCount;
  }

  /** Where a row starts in the data. */
  public int row(int row) {
    return rows[row];
  }
}
