package dev.kith.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.models.ModelFileException.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/**
 * The frame of a model file, the same in every format version: safetensors' 8-byte header length,
 * its JSON header and its data. The header opens with a CRC-32C of every other byte, at a fixed
 * place, so a file is recognised and checked before any of it is parsed.
 */
record Envelope(String header, ByteBuffer data) {
  static final String CHECKSUM_KEY = "kith.checksum";
  static final String BLANK_CHECKSUM = "00000000";
  static final int MAX_BYTES = 1 << 28;

  private static final byte[] OPENING =
      ("{\"__metadata__\":{\"" + CHECKSUM_KEY + "\":\"").getBytes(UTF_8);
  private static final int CHECKSUM_START = Long.BYTES + OPENING.length;
  private static final int CHECKSUM_END = CHECKSUM_START + BLANK_CHECKSUM.length();

  /** The whole file. The header must open with the blank checksum. */
  byte[] seal() {
    byte[] json = header.getBytes(UTF_8);
    int padding = -json.length & 7;
    long size = (long) Long.BYTES + json.length + padding + data.remaining();
    if (size > MAX_BYTES) {
      throw new ModelTooLargeException(size, MAX_BYTES);
    }
    byte[] bytes = new byte[(int) size];
    ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    file.putLong(json.length + padding).put(json).put(" ".repeat(padding).getBytes(UTF_8));
    file.put(data.duplicate());
    file.put(CHECKSUM_START, checksum(bytes, bytes, CHECKSUM_END).getBytes(UTF_8));
    return bytes;
  }

  static Envelope open(InputStream in) throws IOException {
    byte[] start = in.readNBytes(CHECKSUM_END);
    if (start.length < CHECKSUM_START
        || !Arrays.equals(start, Long.BYTES, CHECKSUM_START, OPENING, 0, OPENING.length)) {
      throw new ModelFileException(Problem.NOT_A_MODEL, "not a Kith model");
    }
    byte[] rest = in.readNBytes(MAX_BYTES);
    long headerEnd = Long.BYTES + ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN).getLong();
    if (headerEnd < CHECKSUM_END || headerEnd > CHECKSUM_END + rest.length || rest.length == 0) {
      throw ModelFileException.corrupt("it ends inside its header");
    }
    String expected = new String(start, CHECKSUM_START, BLANK_CHECKSUM.length(), UTF_8);
    String found = checksum(start, rest, 0);
    if (!expected.equals(found)) {
      throw ModelFileException.corrupt(
          "it was cut short or changed (expected checksum %s, found %s)"
              .formatted(expected.replaceAll("[^0-9a-f]", "?"), found));
    }
    int split = (int) headerEnd - CHECKSUM_END;
    return new Envelope(
        new String(OPENING, UTF_8) + found + new String(rest, 0, split, UTF_8),
        ByteBuffer.wrap(rest).slice(split, rest.length - split).order(ByteOrder.LITTLE_ENDIAN));
  }

  private static String checksum(byte[] start, byte[] rest, int restOffset) {
    CRC32C crc = new CRC32C();
    crc.update(start, 0, CHECKSUM_START);
    crc.update(rest, restOffset, rest.length - restOffset);
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }
}
