package dev.kith.storage.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * A 64-bit checksum: CRC-32C beside CRC-32. Both run in hardware at the speed of memory, and their
 * polynomials have no common factor. It catches accidents, not forgeries.
 */
public final class Checksum {
  private static final int SLICE = 1 << 20;

  private final CRC32C high = new CRC32C();
  private final CRC32 low = new CRC32();

  /** Adds the remaining bytes, and leaves the buffer's position where it was. */
  public Checksum add(ByteBuffer bytes) {
    high.update(bytes.duplicate());
    low.update(bytes.duplicate());
    return this;
  }

  public Checksum add(String text) {
    return add(ByteBuffer.wrap(text.getBytes(UTF_8)));
  }

  /**
   * Adds up to {@code limit} bytes from the start of a file, telling {@code progress} of each step.
   */
  public Checksum add(Path file, long limit, LongConsumer progress) throws IOException {
    try (FileChannel channel = FileChannel.open(file);
        Arena arena = Arena.ofConfined()) {
      long left = Math.min(limit, channel.size());
      ByteBuffer buffer = arena.allocate(Math.min(left, SLICE)).asByteBuffer();
      while (left > 0 && channel.read(buffer.clear().limit((int) Math.min(left, SLICE))) > 0) {
        add(buffer.flip());
        left -= buffer.limit();
        progress.accept(buffer.limit());
      }
    }
    return this;
  }

  public long value() {
    return high.getValue() << 32 | low.getValue();
  }

  public String hex() {
    return HexFormat.of().toHexDigits(value());
  }
}
