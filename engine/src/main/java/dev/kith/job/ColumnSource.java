package dev.kith.job;

import java.nio.file.Path;

/** Supplies the columns of a job that is only part of a whole one: a shard or a local query. */
interface ColumnSource {
  /** Returns the column of {@code pass}, for the caller to close. */
  ArcColumn getColumn(Job job, Pass pass);

  /** Whether the job reads around a few nodes, and so verifies only the blocks that it reads. */
  default boolean isLocal() {
    return false;
  }

  /** Protects a cached entry that later parts of the whole job need. */
  default void retainEntry(Path entry) {}
}
