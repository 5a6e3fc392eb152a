package dev.kith.job;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.kith.work.WorkDirectory;
import dev.kith.work.WorkFileWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes one {@link Segment}, whose ranges arrive from several threads in any order. */
final class SegmentWriter {
  private final WorkDirectory directory;
  private final Path entry;
  private final Ranges ranges;
  private final int bytesPerArc;
  private final int rangeMetadataBytes;
  private final int firstRange;
  private final int rangeCount;
  private final boolean replace;
  private final ByteBuffer metadata;
  private final BitSet doneRanges = new BitSet();
  private @Nullable WorkFileWriter draft;

  /**
   * Starts the segment of the ranges in {@code [firstRange, endRange)}.
   *
   * @param replace whether it replaces a corrupt file of the same name
   */
  SegmentWriter(Job job, Pass pass, int firstRange, int endRange, boolean replace) {
    directory = job.work().getDirectory();
    entry = job.work().resolveEntry(pass.name(), pass.key());
    ranges = job.everyone();
    bytesPerArc = pass.bytesPerArc();
    rangeMetadataBytes = (1 + pass.tallies()) * Long.BYTES;
    this.firstRange = firstRange;
    rangeCount = endRange - firstRange;
    this.replace = replace;
    metadata = ByteBuffer.allocate(rangeCount * rangeMetadataBytes).order(LITTLE_ENDIAN);
    for (int index = 0; index < rangeCount; index++) {
      metadata.putLong(index * rangeMetadataBytes, ranges.getFirstArc(firstRange + index + 1));
      doneRanges.set(index, ranges.arcs(firstRange + index) == 0);
    }
  }

  int getFirstRange() {
    return firstRange;
  }

  int getEndRange() {
    return firstRange + rangeCount;
  }

  /** Writes a range. The last one publishes the segment, and returns it if it is a new file. */
  Optional<Segment> put(int range, ByteBuffer values, long[] tallies) {
    long offset = (ranges.getFirstArc(range) - ranges.getFirstArc(firstRange)) * bytesPerArc;
    getDraft().write(values, offset);
    return markDone(range - firstRange, tallies) ? publish() : Optional.empty();
  }

  /** Publishes the leading ranges that are done, once no thread writes any more. */
  Optional<Segment> publish() {
    try (WorkFileWriter writer = takeDraft()) {
      int doneCount = doneRanges.nextClearBit(0);
      Segment segment =
          Segment.of(
              entry, ranges.getFirstArc(firstRange), ranges.getFirstArc(firstRange + doneCount));
      long valueBytes = (segment.endArc() - segment.startArc()) * bytesPerArc;
      // Replacing an intact file would break the mappings of readers on other NFS clients.
      if (writer == null || valueBytes == 0 || (!replace && Files.exists(segment.file()))) {
        return Optional.empty();
      }
      byte[] doneMetadata = new byte[doneCount * rangeMetadataBytes];
      metadata.get(0, doneMetadata);
      writer.publish(segment.file(), valueBytes, doneMetadata);
      return Optional.of(segment);
    }
  }

  /** Removes the draft, if there is one. */
  void discard() {
    WorkFileWriter writer = takeDraft();
    if (writer != null) {
      writer.close();
    }
  }

  private synchronized WorkFileWriter getDraft() {
    if (draft == null) {
      draft = directory.createWriter();
    }
    return draft;
  }

  private synchronized @Nullable WorkFileWriter takeDraft() {
    WorkFileWriter taken = draft;
    draft = null;
    return taken;
  }

  /** Returns whether all ranges are done. */
  private synchronized boolean markDone(int index, long[] tallies) {
    for (int i = 0; i < tallies.length; i++) {
      metadata.putLong(index * rangeMetadataBytes + (1 + i) * Long.BYTES, tallies[i]);
    }
    doneRanges.set(index);
    return doneRanges.cardinality() == rangeCount;
  }
}
