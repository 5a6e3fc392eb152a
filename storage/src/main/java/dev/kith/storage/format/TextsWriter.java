package dev.kith.storage.format;

import java.lang.foreign.MemorySegment;

/** Writes a list of texts as two files: their bytes, and where each ends. */
public final class TextsWriter implements AutoCloseable {
  private final ColumnWriter bytes;
  private final ColumnWriter ends;
  private long end;

  TextsWriter(ColumnWriter bytes, ColumnWriter ends) {
    this.bytes = bytes;
    this.ends = ends;
  }

  public void add(byte[] utf8) {
    bytes.put(MemorySegment.ofArray(utf8));
    end += utf8.length;
    ends.room(Long.BYTES).putLong(end);
  }

  public void finish() {
    bytes.finish();
    ends.finish();
  }

  @Override
  public void close() {
    bytes.close();
    ends.close();
  }
}
