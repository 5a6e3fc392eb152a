package dev.kith.work;

import static java.util.Comparator.reverseOrder;

import dev.kith.api.Shard;
import dev.kith.storage.Store;
import dev.kith.storage.api.KithException;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.file.Failures;
import dev.kith.storage.file.Folders;
import dev.kith.storage.file.TempFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The fingerprint directory of one open store. It is created on the first write. Thread-safe, and
 * any number of processes may share it.
 */
public final class WorkDirectory implements AutoCloseable {
  private final Path path;
  private final Store store;
  private final Sharing sharing;
  private final boolean temporaryStore;
  private final boolean durable;
  private final Leases leases;
  private final AtomicLong fileCounter = new AtomicLong();
  private @Nullable TempFolder holder;

  /** Protects an entry from eviction until it is closed. */
  public interface Lease extends AutoCloseable {
    Lease NONE = () -> {};

    @Override
    void close();
  }

  /**
   * Touches no file.
   *
   * @param temporaryStore whether the store is removed when this process closes it
   */
  public WorkDirectory(Path root, Store store, Sharing sharing, boolean temporaryStore) {
    path = WorkLayout.resolveFingerprint(root, store.fingerprint());
    this.store = store;
    this.sharing = sharing;
    this.temporaryStore = temporaryStore;
    durable = !(temporaryStore && root.startsWith(store.directory()));
    leases = new Leases(path);
  }

  public Path getPath() {
    return path;
  }

  public Sharing getSharing() {
    return sharing;
  }

  /** Whether the files outlive the process, and so must be synced. */
  boolean isDurable() {
    return durable;
  }

  /** Sums the sizes of all entries. */
  public long getUsedBytes() {
    return WorkLayout.listEntries(path).stream().mapToLong(WorkLayout::getEntryBytes).sum();
  }

  /** Throws if the store has been replaced, after removing what this job has cached since. */
  public void requireCurrentStore() {
    try {
      store.requireCurrent();
    } catch (ResourceException e) {
      new StaleWorkCleaner(_ -> {}).removeIfStale(path);
      throw e;
    }
  }

  /** Leases an entry for writing, and creates it if it is missing. */
  public Lease createEntry(Path entry) {
    Lease lease = acquireLease(entry);
    try {
      Folders.create(entry, sharing);
      requireCurrentStore();
      return lease;
    } catch (RuntimeException e) {
      lease.close();
      throw e;
    }
  }

  /** Leases an entry for reading, if it exists and this user may write a lease. */
  public Lease leaseEntry(Path entry) {
    try {
      return Files.isWritable(entry) ? acquireLease(entry) : Lease.NONE;
    } catch (UsageException | ResourceException _) {
      // A full disk must not stop a query. Its mappings stay valid on this host without a lease.
      return Lease.NONE;
    }
  }

  /** Leases an entry to a sharded job, for which it outlives this process. */
  public void leaseEntryToJob(Path entry, String job) {
    if (Folders.exists(path) && !Files.isWritable(path)) {
      return;
    }
    getHolder();
    try {
      leases.leaseToJob(job, WorkLayout.getName(entry), sharing);
    } catch (IOException e) {
      throw toWriteFailure(e);
    }
  }

  /** Records a finished shard of a sharded job's last pass. */
  public void markShardDone(String job, Shard shard) {
    try {
      leases.markShardDone(job, shard, sharing);
    } catch (IOException _) {
      // The job's leases then last until their timeout.
    }
  }

  public void clearDoneShards(String job) {
    leases.clearDoneShards(job);
  }

  public void releaseJob(String job) {
    leases.releaseJob(job);
  }

  public WorkFileWriter createWriter() {
    Path draft = getHolder().resolve("draft-" + fileCounter.incrementAndGet());
    try {
      return new WorkFileWriter(this, draft, Folders.createFile(draft, sharing));
    } catch (IOException e) {
      throw toWriteFailure(e);
    }
  }

  /** Lists the other entries of the same kind, the most recently used first. */
  public List<Path> listSiblings(Path entry) {
    return WorkLayout.listEntries(path).stream()
        .filter(other -> !other.equals(entry))
        .filter(other -> WorkLayout.getKind(other).equals(WorkLayout.getKind(entry)))
        .map(other -> Map.entry(other, WorkLayout.getLastUsed(other)))
        .sorted(Map.Entry.comparingByValue(reverseOrder()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /**
   * Makes space for a new entry: of its kind, only leased entries and the {@code retainedCount}
   * most recently used remain, the new one included.
   */
  public void evictSiblings(Path entry, int retainedCount) {
    // Entries are listed before leases, because a job takes its lease before it creates its entry.
    List<Path> siblings = listSiblings(entry);
    Set<String> leased = leases.listLeasedEntries(true);
    siblings.stream()
        .skip(retainedCount - 1L)
        .filter(sibling -> !leased.contains(WorkLayout.getName(sibling)))
        .forEach(Folders::discard);
  }

  KithException toWriteFailure(IOException cause) {
    requireCurrentStore();
    return cause instanceof NoSuchFileException
        ? new ResourceException(
            "The cached work in " + path + " was removed while this job wrote to it. Run it again.",
            cause)
        : Failures.writing(path, cause);
  }

  private Lease acquireLease(Path entry) {
    Path file =
        getHolder()
            .resolve(WorkLayout.getName(entry) + Leases.SEPARATOR + fileCounter.incrementAndGet());
    try {
      Leases.createMarker(file, sharing);
    } catch (IOException e) {
      throw toWriteFailure(e);
    }
    try {
      Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
    } catch (IOException _) {
      // The entry is new, or belongs to another user.
    }
    return () -> Folders.discard(file);
  }

  /** Returns this process's lease directory. Users may delete all work between two jobs. */
  private synchronized Path getHolder() {
    if (holder != null && Folders.isDirectory(holder.path())) {
      return holder.path();
    }
    close();
    requireCurrentStore();
    try {
      Folders.create(path, sharing);
      if (!temporaryStore) {
        StoreLinks.create(store, path, sharing);
      }
    } catch (IOException e) {
      throw toWriteFailure(e);
    }
    holder = leases.createProcessHolder(sharing);
    // An ingest that committed before the links existed has not seen this directory.
    requireCurrentStore();
    return holder.path();
  }

  /** Releases this process's leases. */
  @Override
  public synchronized void close() {
    if (holder != null) {
      holder.close();
      holder = null;
    }
  }
}
