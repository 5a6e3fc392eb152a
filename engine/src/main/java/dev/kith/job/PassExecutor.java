package dev.kith.job;

import dev.kith.storage.api.ResourceException;
import dev.kith.work.WorkDirectory;
import dev.kith.work.WorkDirectory.Lease;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Computes the ranges of a pass that are missing from its cached column, or corrupt there. */
final class PassExecutor {
  private final Job job;
  private final Pass pass;
  private final Ranges ranges;
  private final WorkDirectory directory;
  private final Path entry;
  private final Set<Segment> written = new HashSet<>();

  PassExecutor(Job job, Pass pass) {
    this.job = job;
    this.pass = pass;
    ranges = job.everyone();
    directory = job.work().getDirectory();
    entry = job.work().resolveEntry(pass.name(), pass.key());
  }

  Path getEntry() {
    return entry;
  }

  /** Returns the ranges that are in no segment. */
  BitSet findMissingRanges() {
    BitSet missing = ranges.selectArcs(0, job.graph().arcs());
    Segment.list(entry, job.graph().arcs()).forEach(segment -> missing.andNot(getRanges(segment)));
    return missing;
  }

  /** Completes and verifies the column, and returns it for the caller to close. */
  ArcColumn fillColumn() {
    try (Lease _ = leaseEntry();
        ColumnReader reader = fillRanges(ranges.selectArcs(0, job.graph().arcs()))) {
      return reader
          .toColumn(pass.bytesPerArc(), pass.tallies())
          .orElseThrow(this::createChangedError);
    }
  }

  /** Completes and verifies only {@code selectedRanges}. */
  void fillPart(BitSet selectedRanges) {
    try (Lease _ = leaseEntry()) {
      fillRanges(selectedRanges).close();
    }
  }

  /** A finished column may be read-only, so it is not leased for writing. */
  private Lease leaseEntry() {
    return findMissingRanges().isEmpty()
        ? directory.leaseEntry(entry)
        : directory.createEntry(entry);
  }

  /** Returns a reader in which every segment that overlaps {@code selectedRanges} is verified. */
  private ColumnReader fillRanges(BitSet selectedRanges) {
    BitSet missing = findMissingRanges();
    missing.and(selectedRanges);
    compute(missing, writer -> writer.planSegments(missing));
    for (boolean repaired = false; ; repaired = true) {
      ColumnReader reader = new ColumnReader(job, entry);
      List<Segment> corrupt;
      try {
        written.forEach(reader::trustSegment);
        corrupt =
            reader.verifySegments(
                reader.getSegments().stream()
                    .filter(segment -> !written.contains(segment))
                    .filter(segment -> getRanges(segment).intersects(selectedRanges))
                    .toList());
      } catch (RuntimeException | Error e) {
        reader.close();
        throw e;
      }
      if (corrupt.isEmpty()) {
        return reader;
      }
      reader.close();
      if (repaired) {
        throw createChangedError();
      }
      corrupt.forEach(this::repair);
    }
  }

  /** Replaces the file by rename, so that the other shards never find it missing. */
  private void repair(Segment segment) {
    job.workers()
        .notice("The cached work " + segment.file() + " is corrupt, so it is computed again.");
    BitSet segmentRanges = getRanges(segment);
    compute(segmentRanges, writer -> writer.planReplacement(segmentRanges));
  }

  private void compute(BitSet selectedRanges, Consumer<ColumnWriter> planner) {
    if (selectedRanges.isEmpty()) {
      return;
    }
    int[] order =
        Arrays.stream(ranges.costliestFirst())
            .filter(range -> selectedRanges.get(range) && ranges.arcs(range) > 0)
            .toArray();
    try (ColumnWriter writer = new ColumnWriter(job, pass)) {
      planner.accept(writer);
      job.forEachRange(pass.title(), ranges, order, () -> new RangeWorker(writer));
      written.addAll(writer.getPublished());
    }
  }

  private BitSet getRanges(Segment segment) {
    return ranges.selectArcs(segment.startArc(), segment.endArc());
  }

  private ResourceException createChangedError() {
    directory.requireCurrentStore();
    return new ResourceException(
        "The cached work in " + entry + " changed while this job read it. Run the job again.");
  }

  /** One thread's part in filling the column. */
  private final class RangeWorker implements IntConsumer {
    private final ColumnWriter writer;
    private final Pass.Worker worker = pass.worker().get();
    private ByteBuffer slice = ByteBuffer.allocate(0);

    RangeWorker(ColumnWriter writer) {
      this.writer = writer;
    }

    @Override
    public void accept(int range) {
      long[] tallies = new long[pass.tallies()];
      slice = writer.allocateSlice(range, slice);
      job.forEachEgo(ranges, range, ego -> worker.compute(ego, slice, tallies));
      writer.put(range, slice.flip(), tallies);
    }
  }
}
