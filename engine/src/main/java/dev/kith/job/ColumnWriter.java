package dev.kith.job;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.kith.work.WorkDirectory;
import dev.kith.work.WorkDirectory.Lease;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Writes some ranges of a pass's column as {@link Segment}s. Each is published as soon as it is
 * complete, so segments are the checkpoints from which a killed job resumes.
 */
final class ColumnWriter implements AutoCloseable {
  /** A few CPU-seconds, so that a small job does not spend its time on syncs. */
  private static final long MIN_SEGMENT_COST = 1 << 22;

  /** A query opens every segment, so larger graphs get larger segments. */
  private static final int TARGET_SEGMENT_COUNT = 64;

  /** Bounds the time that a cancelled job needs to publish what it has. */
  private static final long MAX_SEGMENT_BYTES = 256 << 20;

  private static final int MAX_SPARE_BYTES = 1 << 20;

  private final Job job;
  private final Pass pass;
  private final Ranges ranges;
  private final List<SegmentWriter> writers = new ArrayList<>();
  private final SegmentWriter[] writerOfRange;
  private final Set<Segment> published = ConcurrentHashMap.newKeySet();
  private final Lease lease;

  /** Creates the column's entry, and evicts the columns that it supersedes. */
  ColumnWriter(Job job, Pass pass) {
    this.job = job;
    this.pass = pass;
    ranges = job.everyone();
    writerOfRange = new SegmentWriter[ranges.count()];
    Path entry = job.work().resolveEntry(pass.name(), pass.key());
    WorkDirectory directory = job.work().getDirectory();
    lease = directory.createEntry(entry);
    try {
      directory.evictSiblings(entry, Work.RETAINED_LARGE_ENTRIES);
    } catch (RuntimeException e) {
      lease.close();
      throw e;
    }
  }

  /** Plans new segments for {@code selectedRanges}. */
  void planSegments(BitSet selectedRanges) {
    long maxCost = Math.max(MIN_SEGMENT_COST, ranges.getTotalCost() / TARGET_SEGMENT_COUNT);
    for (int first = selectedRanges.nextSetBit(0); first >= 0; ) {
      int end = first;
      for (long cost = 0, bytes = 0;
          selectedRanges.get(end) && cost < maxCost && bytes < MAX_SEGMENT_BYTES;
          end++) {
        cost += ranges.getCost(end);
        bytes += ranges.arcs(end) * pass.bytesPerArc();
      }
      addWriter(new SegmentWriter(job, pass, first, end, /* replace= */ false));
      first = selectedRanges.nextSetBit(end);
    }
  }

  /** Plans to replace the corrupt segment that holds exactly {@code segmentRanges}. */
  void planReplacement(BitSet segmentRanges) {
    addWriter(
        new SegmentWriter(
            job, pass, segmentRanges.nextSetBit(0), segmentRanges.length(), /* replace= */ true));
  }

  private void addWriter(SegmentWriter writer) {
    writers.add(writer);
    for (int range = writer.getFirstRange(); range < writer.getEndRange(); range++) {
      writerOfRange[range] = writer;
    }
  }

  /** Returns a buffer whose limit is the size of a range: {@code spare}, if it is large enough. */
  ByteBuffer allocateSlice(int range, ByteBuffer spare) {
    int bytes = Math.toIntExact(ranges.arcs(range) * pass.bytesPerArc());
    ByteBuffer slice =
        spare.capacity() >= bytes
            ? spare
            : ByteBuffer.allocate(bytes + Math.min(bytes, MAX_SPARE_BYTES));
    return slice.order(LITTLE_ENDIAN).clear().limit(bytes);
  }

  /** Writes a planned range that has arcs. Thread-safe. */
  void put(int range, ByteBuffer values, long[] tallies) {
    writerOfRange[range].put(range, values, tallies).ifPresent(published::add);
  }

  Set<Segment> getPublished() {
    return published;
  }

  /** Publishes what it can of incomplete segments, for a cancelled or failed pass to resume. */
  @Override
  public void close() {
    try (lease) {
      writers.forEach(SegmentWriter::publish);
    } finally {
      writers.forEach(SegmentWriter::discard);
    }
  }
}
