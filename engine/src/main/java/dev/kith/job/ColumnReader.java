package dev.kith.job;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.task.Phase;
import dev.kith.work.WorkDirectory.Lease;
import dev.kith.work.WorkFile;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Maps and verifies the segments of one column, under a lease on its entry. */
final class ColumnReader implements AutoCloseable {
  private final Job job;
  private final Lease lease;
  private final List<Segment> segments;
  private final Map<Segment, WorkFile> files = new ConcurrentHashMap<>();
  private final Arena arena;
  private boolean ownedByColumn;

  @SuppressWarnings("MustBeClosedChecker") // This reader owns the arena, and then its column.
  ColumnReader(Job job, Path entry) {
    this.job = job;
    lease = job.work().getDirectory().leaseEntry(entry);
    try {
      segments = Segment.list(entry, job.graph().arcs());
    } catch (RuntimeException e) {
      lease.close();
      throw e;
    }
    arena = Arena.ofShared();
  }

  List<Segment> getSegments() {
    return segments;
  }

  /** Verifies all of each segment, and returns those that are corrupt. */
  List<Segment> verifySegments(List<Segment> selected) {
    if (selected.isEmpty()) {
      return List.of();
    }
    try (Phase phase = job.workers().phase("Checking cached work", selected.size(), "files")) {
      job.workers()
          .forEach(
              selected.size(),
              () ->
                  index -> {
                    Segment segment = selected.get(index);
                    WorkFile.openIfIntact(segment.file(), arena, job.workers()::poll)
                        .ifPresent(file -> files.put(segment, file));
                    phase.advance(1);
                  });
    }
    return selected.stream().filter(segment -> !files.containsKey(segment)).toList();
  }

  /** Maps a segment whose checksums this process has just computed from the file. */
  void trustSegment(Segment segment) {
    open(segment).ifPresent(file -> file.getValues().markVerified());
  }

  /**
   * Returns the column, which takes over the mappings and the lease. It verifies the remaining
   * blocks as they are read. Returns empty if a segment is missing or has a corrupt footer.
   */
  Optional<ArcColumn> toColumn(int bytesPerArc, int tallyCount) {
    List<ArcColumn.Part> parts = new ArrayList<>();
    for (Segment segment : Segment.selectCover(segments, job.graph().arcs()).orElse(List.of())) {
      WorkFile file = open(segment).orElse(null);
      if (file == null) {
        return Optional.empty();
      }
      ByteBuffer metadata = ByteBuffer.wrap(file.getMetadata());
      parts.add(
          new ArcColumn.Part(segment.startArc(), segment.endArc(), file.getValues(), metadata));
    }
    if (parts.isEmpty()) {
      return Optional.empty();
    }
    ArcColumn column = new ArcColumn(parts, bytesPerArc, tallyCount, this::release);
    ownedByColumn = true;
    return Optional.of(column);
  }

  private Optional<WorkFile> open(Segment segment) {
    try {
      return Optional.ofNullable(
          files.computeIfAbsent(segment, _ -> WorkFile.open(segment.file(), arena).orElse(null)));
    } catch (BadInputException _) {
      return Optional.empty();
    }
  }

  private void release() {
    try (lease) {
      arena.close();
    }
  }

  @Override
  public void close() {
    if (!ownedByColumn) {
      release();
    }
  }
}
