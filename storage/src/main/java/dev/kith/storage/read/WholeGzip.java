package dev.kith.storage.read;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Gzip that must end where its file does. The JDK takes a later member's damaged header for the
 * end.
 */
final class WholeGzip extends GZIPInputStream {
  private static final int TRAILER_BYTES = 8;

  private final Counted packed;
  private long bytesAtLastFill;

  WholeGzip(InputStream packed) throws IOException {
    super(new Counted(packed), 1 << 16);
    this.packed = (Counted) in;
  }

  @Override
  protected void fill() throws IOException {
    super.fill();
    bytesAtLastFill = packed.bytes;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int read = super.read(into, offset, length);
    if (read < 0 && inf.getRemaining() + packed.bytes - bytesAtLastFill != TRAILER_BYTES) {
      throw new ZipException("a whole gzip member is followed by bytes that are not one");
    }
    return read;
  }

  private static final class Counted extends FilterInputStream {
    long bytes;

    Counted(InputStream in) {
      super(in);
    }

    @Override
    public int read() throws IOException {
      int read = in.read();
      bytes += read < 0 ? 0 : 1;
      return read;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int read = in.read(into, offset, length);
      bytes += Math.max(read, 0);
      return read;
    }
  }
}
