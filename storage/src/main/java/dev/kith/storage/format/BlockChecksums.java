package dev.kith.storage.format;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/**
 * The checksum table of a file: one little-endian CRC-32C per block. A block is the size of a
 * memory page, so verifying a value reads no page that the value would not have read.
 */
public final class BlockChecksums {
  static final int BLOCK_SHIFT = 12;
  static final int BLOCK_BYTES = 1 << BLOCK_SHIFT;

  private BlockChecksums() {}

  static int getBlockCount(long valueBytes) {
    return Math.toIntExact(Math.ceilDiv(valueBytes, BLOCK_BYTES));
  }

  public static long getTableBytes(long valueBytes) {
    return (long) getBlockCount(valueBytes) * Integer.BYTES;
  }

  /** Computes the table of {@code values}, which must start at a block boundary of their file. */
  public static byte[] computeTable(MemorySegment values) {
    ByteBuffer table =
        ByteBuffer.allocate(Math.toIntExact(getTableBytes(values.byteSize())))
            .order(ByteOrder.LITTLE_ENDIAN);
    byte[] scratch = new byte[BLOCK_BYTES];
    for (int block = 0; table.hasRemaining(); block++) {
      table.putInt(computeChecksum(values, block, scratch));
    }
    return table.array();
  }

  /** Copies the block first: an I/O error inside the CRC intrinsic would crash the JVM. */
  static int computeChecksum(MemorySegment values, int block, byte[] scratch) {
    long offset = (long) block << BLOCK_SHIFT;
    int length = (int) Math.min(BLOCK_BYTES, values.byteSize() - offset);
    MemorySegment.copy(values, Layouts.BYTE, offset, scratch, 0, length);
    CRC32C crc = new CRC32C();
    crc.update(scratch, 0, length);
    return (int) crc.getValue();
  }
}
