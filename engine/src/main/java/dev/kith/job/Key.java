package dev.kith.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A hash of everything that a piece of work depends on. Equal keys mean equal bytes. */
public record Key(String hex) {
  public static final Key EMPTY = new Key("");

  private static final int BYTES = 16;
  private static final int INTS_PER_CHUNK = 1 << 18;

  /** This key, extended by the text of each part. */
  public Key and(Object... parts) {
    Key key = this;
    for (Object part : parts) {
      key = key.andBytes(part.toString().getBytes(UTF_8));
    }
    return key;
  }

  public Key andInts(int[] values) {
    Key key = this;
    for (int from = 0; from < values.length; from += INTS_PER_CHUNK) {
      int count = Math.min(INTS_PER_CHUNK, values.length - from);
      ByteBuffer bytes = ByteBuffer.allocate(count * Integer.BYTES);
      bytes.asIntBuffer().put(values, from, count);
      key = key.andBytes(bytes.array());
    }
    return key;
  }

  public Key andBytes(byte[] bytes) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(hex.getBytes(UTF_8));
      return new Key(HexFormat.of().formatHex(digest.digest(bytes), 0, BYTES));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-256", e);
    }
  }

  @Override
  public String toString() {
    return hex;
  }
}
