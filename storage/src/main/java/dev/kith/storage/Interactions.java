package dev.kith.storage;

import dev.kith.storage.format.Manifest;
import dev.kith.storage.format.VerifiedBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * How often each pair interacted, in each of several ways. Both arcs of an edge hold the same
 * counts, side by side, in 1, 2 or 4 bytes each. Thread-safe.
 */
public final class Interactions {
  private final VerifiedBuffer counts;
  private final List<String> names;
  private final int[] widths;
  private final int[] starts;
  private final int stride;

  Interactions(VerifiedBuffer counts, List<Manifest.Count> columns) {
    this.counts = counts;
    this.names = columns.stream().map(Manifest.Count::name).toList();
    this.widths = columns.stream().mapToInt(Manifest.Count::bytes).toArray();
    this.starts = new int[widths.length];
    Arrays.setAll(starts, column -> Arrays.stream(widths, 0, column).sum());
    this.stride = Arrays.stream(widths).sum();
  }

  /** The columns, in lower case and sorted, so that their order in a table does not matter. */
  public List<String> names() {
    return names;
  }

  /** Copies all of an arc's counts into an array, from {@code offset} on. */
  public void read(long arc, float[] into, int offset) {
    for (int column = 0; column < widths.length; column++) {
      into[offset + column] = count(arc, column);
    }
  }

  /**
   * Copies one column of {@code arcs[from..to)} to every {@code step}th place from {@code offset}.
   * The loads do not wait for each other, so scattered arcs cost far less than one by one.
   */
  public void gather(
      int column, long[] arcs, int from, int to, float[] into, int offset, int step) {
    int start = starts[column];
    int width = widths[column];
    for (int i = from, at = offset; i < to; i++, at += step) {
      into[at] = load(arcs[i] * stride + start, width);
    }
  }

  public float count(long arc, int column) {
    return load(arc * stride + starts[column], widths[column]);
  }

  private float load(long at, int width) {
    return width == 1
        ? (float) (counts.getByte(at) & 0xff)
        : width == 2 ? (float) counts.getUnsignedShort(at) : counts.getFloat(at);
  }
}
