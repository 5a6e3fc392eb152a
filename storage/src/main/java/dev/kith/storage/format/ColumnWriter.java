package dev.kith.storage.format;

import dev.kith.storage.file.AtomicFile;
import dev.kith.storage.file.Checksum;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;

/** Writes one file of a store: its values, then their checksum, which ties it to the manifest. */
public final class ColumnWriter implements AutoCloseable {
  /**
   * Linux caches what is written in aligned chunks of this size as huge pages, which are faster to
   * map.
   */
  private static final int CHUNK = 2 << 20;

  private static final int MOST_ROOM = 1 << 14;

  private final String name;
  private final AtomicFile file;
  private final Map<String, FinishedColumn> finishedColumns;
  private final ByteArrayOutputStream blockChecksums = new ByteArrayOutputStream();
  private final Checksum checksum = new Checksum();
  private ByteBuffer buffer = ByteBuffer.allocate(MOST_ROOM).order(ByteOrder.LITTLE_ENDIAN);
  private long bytes;

  /** What the store's commit needs of a column. */
  record FinishedColumn(Manifest.Entry entry, ByteBuffer blockChecksums) {}

  ColumnWriter(String name, AtomicFile file, Map<String, FinishedColumn> finishedColumns) {
    this.name = name;
    this.file = file;
    this.finishedColumns = finishedColumns;
  }

  /** The buffer to put the next {@code bytes} in, which may be up to 16 KiB. */
  public ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      makeRoom();
    }
    return buffer;
  }

  public void put(MemorySegment values) {
    for (long at = 0; at < values.byteSize(); at += MOST_ROOM) {
      int length = (int) Math.min(MOST_ROOM, values.byteSize() - at);
      ByteBuffer out = room(length);
      MemorySegment.copy(
          values, Layouts.BYTE, at, out.array(), out.arrayOffset() + out.position(), length);
      out.position(out.position() + length);
    }
  }

  private void makeRoom() {
    if (buffer.position() >= CHUNK) {
      write(CHUNK);
    } else {
      buffer =
          ByteBuffer.allocate(Math.min(4 * buffer.capacity(), CHUNK + MOST_ROOM))
              .order(ByteOrder.LITTLE_ENDIAN)
              .put(buffer.flip());
    }
  }

  /** Writes the start of the buffer, and keeps the rest. */
  private void write(int length) {
    checksum.add(buffer.slice(0, length));
    blockChecksums.writeBytes(
        BlockChecksums.computeTable(MemorySegment.ofBuffer(buffer.slice(0, length))));
    file.write(buffer.slice(0, length));
    bytes += length;
    buffer.flip().position(length).compact();
  }

  /** Makes the file durable and enters it in the manifest. */
  public void finish() {
    write(buffer.position());
    file.write(buffer.putLong(checksum.value()).flip());
    file.commit();
    finishedColumns.put(
        name,
        new FinishedColumn(
            new Manifest.Entry(bytes, checksum.hex()),
            ByteBuffer.wrap(blockChecksums.toByteArray())));
  }

  @Override
  public void close() {
    file.close();
  }
}
