package dev.kith.job;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.kith.storage.format.VerifiedBuffer;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.List;

/**
 * The result of a finished pass: mapped bytes for every arc, and the totals of its tallies. Every
 * value is verified before it is returned. Thread-safe.
 */
public final class ArcColumn implements AutoCloseable {
  /** With far more buckets than parts, a lookup rarely has to step to the next part. */
  private static final int BUCKET_BITS = 10;

  /** The mapped values and the metadata of a {@link Segment}. */
  record Part(long startArc, long endArc, VerifiedBuffer values, ByteBuffer metadata) {}

  private final Part[] parts;
  private final int[] firstPartOfBucket;
  private final int bucketShift;
  private final int bytesPerArc;
  private final long[] tallies;
  private final Runnable onClose;

  /**
   * Joins the parts.
   *
   * @param parts they cover every arc, in order of {@code endArc}
   */
  ArcColumn(List<Part> parts, int bytesPerArc, int tallyCount, Runnable onClose) {
    this.parts = parts.toArray(Part[]::new);
    this.bytesPerArc = bytesPerArc;
    this.onClose = onClose;
    tallies = sumTallies(parts, tallyCount);
    long arcCount = parts.getLast().endArc();
    bucketShift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(arcCount) - BUCKET_BITS);
    firstPartOfBucket = new int[(int) ((arcCount - 1) >>> bucketShift) + 1];
    for (int bucket = 0, part = 0; bucket < firstPartOfBucket.length; bucket++) {
      while ((long) bucket << bucketShift >= this.parts[part].endArc()) {
        part++;
      }
      firstPartOfBucket[bucket] = part;
    }
  }

  /** Counts each range once, also where parts overlap. */
  private static long[] sumTallies(List<Part> parts, int tallyCount) {
    long[] totals = new long[tallyCount];
    long coveredArcs = 0;
    for (Part part : parts) {
      LongBuffer ranges = part.metadata().order(LITTLE_ENDIAN).asLongBuffer();
      for (int offset = 0; offset < ranges.limit(); offset += 1 + tallyCount) {
        if (ranges.get(offset) > coveredArcs) {
          coveredArcs = ranges.get(offset);
          for (int i = 0; i < tallyCount; i++) {
            totals[i] += ranges.get(offset + 1 + i);
          }
        }
      }
    }
    return totals;
  }

  public int bytesPerArc() {
    return bytesPerArc;
  }

  /** Copies a run of arcs of a column that holds one int per arc. */
  public void copyInts(long firstArc, int count, int[] into) {
    for (int copied = 0; copied < count; ) {
      long arc = firstArc + copied;
      Part part = findPart(arc);
      int length = (int) Math.min(count - copied, part.endArc() - arc);
      part.values().copyInts((arc - part.startArc()) * Integer.BYTES, into, copied, length);
      copied += length;
    }
  }

  /** One of an arc's bytes, from 0 to 255. */
  public int unsignedByte(long arc, int index) {
    Part part = findPart(arc);
    return Byte.toUnsignedInt(part.values().getByte((arc - part.startArc()) * bytesPerArc + index));
  }

  /** Copies all of an arc's bytes, from 0 to 255, with one lookup and one load for every four. */
  public void copyUnsignedBytes(long arc, int[] destination, int destinationIndex) {
    Part part = findPart(arc);
    long offset = (arc - part.startArc()) * bytesPerArc;
    int index = 0;
    for (; index + Integer.BYTES <= bytesPerArc; index += Integer.BYTES) {
      int packed = part.values().getInt(offset + index);
      for (int i = 0; i < Integer.BYTES; i++) {
        destination[destinationIndex + index + i] = (packed >>> (Byte.SIZE * i)) & 0xff;
      }
    }
    for (; index < bytesPerArc; index++) {
      destination[destinationIndex + index] = part.values().getByte(offset + index) & 0xff;
    }
  }

  public long tally(int index) {
    return tallies[index];
  }

  private Part findPart(long arc) {
    int index = firstPartOfBucket[(int) (arc >>> bucketShift)];
    while (arc >= parts[index].endArc()) {
      index++;
    }
    return parts[index];
  }

  @Override
  public void close() {
    onClose.run();
  }
}
