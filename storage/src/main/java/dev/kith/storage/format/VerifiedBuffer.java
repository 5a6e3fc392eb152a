package dev.kith.storage.format;

import static dev.kith.storage.format.BlockChecksums.BLOCK_BYTES;
import static dev.kith.storage.format.BlockChecksums.BLOCK_SHIFT;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/**
 * Mapped bytes that are verified against their {@link BlockChecksums} before they are returned.
 * Each block is verified on its first read, so a query pays only for what it reads. Once the whole
 * buffer is verified, a read costs one null check. Offsets are in bytes.
 *
 * <p>Thread-safe without locks: a lost update only makes a thread verify a block again.
 */
public final class VerifiedBuffer {
  public static final VerifiedBuffer EMPTY = ofTrusted(MemorySegment.NULL);

  private static final int BLOCKS_PER_POLL = 1 << 10;

  private final MemorySegment values;
  private final MemorySegment table;
  private final Runnable onMismatch;

  /** One bit per block, or null once all blocks are verified. */
  private long @Nullable [] verifiedBlocks;

  /**
   * Wraps values that are not verified yet.
   *
   * @param table their block checksums; if it is empty, no block matches
   * @param onMismatch throws, unless it can verify all of {@code values} by other means
   */
  public VerifiedBuffer(MemorySegment values, MemorySegment table, Runnable onMismatch) {
    this.values = values;
    this.table = table;
    this.onMismatch = onMismatch;
    verifiedBlocks = new long[Math.ceilDiv(getBlockCount(), Long.SIZE)];
  }

  /** Wraps values that this process has just written. */
  public static VerifiedBuffer ofTrusted(MemorySegment values) {
    VerifiedBuffer buffer = new VerifiedBuffer(values, MemorySegment.NULL, () -> {});
    buffer.markVerified();
    return buffer;
  }

  public long getByteSize() {
    return values.byteSize();
  }

  public byte getByte(long offset) {
    verify(offset, Byte.BYTES);
    return values.get(Layouts.BYTE, offset);
  }

  public char getUnsignedShort(long offset) {
    verify(offset, Short.BYTES);
    return values.get(Layouts.SHORT, offset);
  }

  public int getInt(long offset) {
    verify(offset, Integer.BYTES);
    return values.get(Layouts.INT, offset);
  }

  public long getLong(long offset) {
    verify(offset, Long.BYTES);
    return values.get(Layouts.LONG, offset);
  }

  public float getFloat(long offset) {
    verify(offset, Float.BYTES);
    return values.get(Layouts.FLOAT, offset);
  }

  /** Reads an array of ints by {@code index}. */
  public int getIntAtIndex(long index) {
    return getInt(index * Integer.BYTES);
  }

  /** Reads an array of longs by {@code index}. */
  public long getLongAtIndex(long index) {
    return getLong(index * Long.BYTES);
  }

  public void copyBytes(long offset, byte[] destination, int destinationIndex, int count) {
    verify(offset, count);
    MemorySegment.copy(values, Layouts.BYTE, offset, destination, destinationIndex, count);
  }

  public void copyInts(long offset, int[] destination, int destinationIndex, int count) {
    verify(offset, (long) count * Integer.BYTES);
    MemorySegment.copy(values, Layouts.INT, offset, destination, destinationIndex, count);
  }

  /** Reads floats in the byte order of this machine. */
  public void copyNativeFloats(long offset, float[] destination, int destinationIndex, int count) {
    verify(offset, (long) count * Float.BYTES);
    MemorySegment.copy(
        values, ValueLayout.JAVA_FLOAT_UNALIGNED, offset, destination, destinationIndex, count);
  }

  /** Verifies every block and returns the values. Calls {@code poll} every few megabytes. */
  public MemorySegment verifyAll(Runnable poll) {
    byte[] scratch = new byte[BLOCK_BYTES];
    for (int block = 0; block < getBlockCount() && verifiedBlocks != null; block++) {
      if (block % BLOCKS_PER_POLL == 0) {
        poll.run();
      }
      verifyBlock(block, scratch);
    }
    markVerified();
    return values;
  }

  /** Turns verification off, for a caller that has verified all values by other means. */
  public void markVerified() {
    verifiedBlocks = null;
  }

  private int getBlockCount() {
    return BlockChecksums.getBlockCount(values.byteSize());
  }

  private void verify(long offset, long length) {
    long[] verified = verifiedBlocks;
    if (verified != null) {
      verifyBlocks(offset, length, verified);
    }
  }

  private void verifyBlocks(long offset, long length, long[] verified) {
    int lastBlock = (int) ((offset + length - 1) >> BLOCK_SHIFT);
    for (int block = (int) (offset >> BLOCK_SHIFT); block <= lastBlock; block++) {
      long bit = 1L << (block % Long.SIZE);
      if ((verified[block / Long.SIZE] & bit) == 0 && verifiedBlocks != null) {
        verifyBlock(block, new byte[BLOCK_BYTES]);
        verified[block / Long.SIZE] |= bit;
      }
    }
  }

  private void verifyBlock(int block, byte[] scratch) {
    if (table.byteSize() == 0
        || table.getAtIndex(Layouts.INT, block)
            != BlockChecksums.computeChecksum(values, block, scratch)) {
      onMismatch.run();
      markVerified();
    }
  }
}
