package dev.kith.job;

import dev.kith.storage.Store;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.format.Layouts;
import dev.kith.work.WorkDirectory;
import dev.kith.work.WorkDirectory.Lease;
import dev.kith.work.WorkFile;
import dev.kith.work.WorkFileWriter;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The cached results of one store, by kind and {@link Key}. The name of an entry hashes all that
 * went into it, the build included, so a stale result is never found.
 */
public final class Work implements AutoCloseable {
  /** How many entries of one kind stay, if they are small next to the store: models and labels. */
  public static final int RETAINED_SMALL_ENTRIES = 8;

  /** The same for entries that grow with the graph. */
  public static final int RETAINED_LARGE_ENTRIES = 1;

  /** The file of an entry that has only one. */
  public static final String VALUE_FILE = "value";

  private static final int CHUNK_BYTES = 1 << 20;

  private final WorkDirectory directory;

  /** See {@link WorkDirectory#WorkDirectory}. */
  public Work(Path root, Store store, Sharing sharing, boolean temporaryStore) {
    directory = new WorkDirectory(root, store, sharing, temporaryStore);
  }

  public WorkDirectory getDirectory() {
    return directory;
  }

  public Sharing sharing() {
    return directory.getSharing();
  }

  Path resolveEntry(String kind, Key key) {
    return directory.getPath().resolve(kind + "." + Build.key().and(key));
  }

  /** Reads what {@link #save} wrote. A corrupt value counts as missing, to be recomputed. */
  public Optional<byte[]> find(String kind, Key key) {
    return readBytes(resolveEntry(kind, key), VALUE_FILE);
  }

  /** Maps what {@link #save} wrote, to be verified block by block. See {@link WorkFile#open}. */
  public Optional<WorkFile> open(String kind, Key key, String fileName, Arena arena) {
    Path entry = resolveEntry(kind, key);
    try (Lease _ = directory.leaseEntry(entry)) {
      return WorkFile.open(entry.resolve(fileName), arena);
    }
  }

  /** Maps what {@link #save} wrote, and verifies all of it. A corrupt value counts as missing. */
  Optional<WorkFile> openIfIntact(String kind, Key key, Arena arena, Runnable poll) {
    Path entry = resolveEntry(kind, key);
    try (Lease _ = directory.leaseEntry(entry)) {
      return WorkFile.openIfIntact(entry.resolve(VALUE_FILE), arena, poll);
    }
  }

  /** Saves a small value, replacing any with the same kind and key. */
  public void save(String kind, Key key, byte[] value) {
    save(kind, key, VALUE_FILE, MemorySegment.ofArray(value), new byte[0], RETAINED_SMALL_ENTRIES);
  }

  /** Saves a value of any size, and evicts all but {@code retainedCount} entries of its kind. */
  public void save(
      String kind,
      Key key,
      String fileName,
      MemorySegment value,
      byte[] metadata,
      int retainedCount) {
    Path entry = resolveEntry(kind, key);
    try (Lease _ = directory.createEntry(entry)) {
      directory.evictSiblings(entry, retainedCount);
      writeFile(entry.resolve(fileName), value, metadata);
    }
  }

  Optional<byte[]> readBytes(Path entry, String fileName) {
    try (Lease _ = directory.leaseEntry(entry);
        Arena arena = Arena.ofConfined()) {
      return WorkFile.openIfIntact(entry.resolve(fileName), arena, () -> {})
          .map(file -> file.getValues().verifyAll(() -> {}).toArray(Layouts.BYTE));
    }
  }

  void writeFile(Path file, MemorySegment value, byte[] metadata) {
    try (WorkFileWriter writer = directory.createWriter()) {
      for (long offset = 0; offset < value.byteSize(); offset += CHUNK_BYTES) {
        long length = Math.min(CHUNK_BYTES, value.byteSize() - offset);
        writer.write(value.asSlice(offset, length).asByteBuffer(), offset);
      }
      writer.publish(file, value.byteSize(), metadata);
    }
    directory.requireCurrentStore();
  }

  @Override
  public void close() {
    directory.close();
  }
}
