package dev.kith.storage;

import dev.kith.storage.format.VerifiedBuffer;
import java.util.Arrays;

/**
 * Which way each tie points, at one byte an arc. A directed store has the same {@link Graph} as an
 * undirected one, so a person's out- and in-neighbours are two overlapping parts of one sorted
 * list. In an undirected store every tie points both ways. Thread-safe.
 */
public final class Directions {
  /** Set if the tie leads from the person to the arc's target. */
  public static final int OUT = 1;

  /** Set if the tie leads from the arc's target to the person. */
  public static final int IN = 2;

  public static final int BOTH = OUT | IN;

  private final VerifiedBuffer column;

  /** The column is empty if the store is undirected. */
  Directions(VerifiedBuffer column) {
    this.column = column;
  }

  public boolean isDirected() {
    return column.getByteSize() > 0;
  }

  /** {@link #OUT}, {@link #IN} or {@link #BOTH}. */
  public int of(long arc) {
    return isDirected() ? column.getByte(arc) : BOTH;
  }

  /** Copies the ways of {@code count} arcs to the start of an array. */
  public void copy(long arc, int count, byte[] into) {
    if (isDirected()) {
      column.copyBytes(arc, into, 0, count);
    } else {
      Arrays.fill(into, 0, count, (byte) BOTH);
    }
  }
}
