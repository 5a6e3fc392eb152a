package dev.kith.models;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.kith.models.kernel.Kernels;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A vector for each word, off the heap. Threads may share it while they write different rows. */
public final class Embeddings {
  private final int dimensions;
  private final long stride;
  private final MemorySegment values;

  /** Zeros, which live as long as the arena. */
  public Embeddings(int words, int dimensions, Arena arena) {
    this(arena.allocate(bytes(words, dimensions), Kernels.BLOCK * Float.BYTES), dimensions);
  }

  /** A view of padded rows. */
  public Embeddings(MemorySegment values, int dimensions) {
    this.values = values;
    this.dimensions = dimensions;
    stride = bytes(1, dimensions);
  }

  public static long bytes(int words, int dimensions) {
    return (long) words * Kernels.pad(dimensions) * Float.BYTES;
  }

  public int dimensions() {
    return dimensions;
  }

  /** The padded rows, in the machine's byte order. */
  public MemorySegment values() {
    return values;
  }

  public void read(int word, float[] into, int offset) {
    MemorySegment.copy(values, JAVA_FLOAT, word * stride, into, offset, dimensions);
  }

  public void write(int word, float[] from, int offset) {
    MemorySegment.copy(from, offset, values, JAVA_FLOAT, word * stride, dimensions);
  }
}
