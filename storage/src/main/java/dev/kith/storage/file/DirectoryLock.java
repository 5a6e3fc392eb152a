package dev.kith.storage.file;

import dev.kith.storage.api.ResourceException;
import dev.kith.storage.api.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * The exclusive right to ingest into a store's directory, also among hosts that do not see each
 * other's file locks. A contender creates a {@link TempFolder} there, and holds the lock if it then
 * finds no other contender's.
 */
public final class DirectoryLock implements AutoCloseable {
  private static final int MAX_ATTEMPTS = 5;
  private static final Duration MAX_BACKOFF = Duration.ofMillis(100);

  private final TempFolder entry;

  private DirectoryLock(TempFolder entry) {
    this.entry = entry;
  }

  /**
   * Locks an existing directory, and removes what dead holders left in it.
   *
   * @throws UsageException if a running process holds the lock
   * @throws ResourceException if the holder is on another host and its lease has not expired
   */
  public static DirectoryLock acquire(Path directory) throws IOException {
    Sweeper.sweep(directory);
    for (int attempt = 1; ; attempt++) {
      TempFolder entry = TempFolder.create(directory, TempFolder.LOCK_PREFIX);
      Set<Lease.Status> contenders;
      try {
        contenders = probeContenders(directory, entry.path());
      } catch (IOException | RuntimeException e) {
        entry.close();
        throw e;
      }
      if (contenders.isEmpty()) {
        return new DirectoryLock(entry);
      }
      entry.close();
      if (attempt == MAX_ATTEMPTS) {
        throw contenders.contains(Lease.Status.HELD)
            ? new UsageException(
                "Another ingest is writing to %s. Wait for it, or choose another --store."
                    .formatted(directory))
            : new ResourceException(
                "Another ingest, on another host or before a reboot, has locked %s. Retry later: if it is dead, its lease expires within %d minutes."
                    .formatted(directory, Lease.TIMEOUT.toMinutes()));
      }
      // Simultaneous contenders all withdraw, and a random backoff lets one of them win.
      LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(MAX_BACKOFF.toNanos()));
    }
  }

  private static Set<Lease.Status> probeContenders(Path directory, Path ownEntry)
      throws IOException {
    Owner observer = Owner.ofCurrentProcess(directory);
    Set<Lease.Status> statuses = EnumSet.noneOf(Lease.Status.class);
    for (Path entry : Folders.list(directory)) {
      if (isLockEntry(entry) && !entry.equals(ownEntry)) {
        statuses.add(Sweeper.deleteIfAbandoned(entry, observer));
      }
    }
    statuses.remove(Lease.Status.ABANDONED);
    return statuses;
  }

  /** Whether an entry of a directory belongs to a holder of its lock, running or dead. */
  public static boolean isLockEntry(Path entry) {
    return entry.getFileName().toString().startsWith(TempFolder.LOCK_PREFIX);
  }

  /** A directory for this holder's files alone, which is removed with the lock. */
  public Path getStagingDirectory() {
    return entry.path();
  }

  /** Fails if the lease expired, as after a long suspension, and another process broke the lock. */
  public void requireHeld() {
    if (!Folders.exists(entry.path().resolve(TempFolder.MARKER))) {
      throw Failures.reportLostTempFile(entry.path());
    }
  }

  @Override
  public void close() {
    entry.close();
  }
}
