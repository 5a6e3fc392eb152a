package dev.kith.storage.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.kith.storage.api.Sharing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A marker file that shows its owner to be alive: the owner locks it, and a heartbeat renews its
 * modification time.
 *
 * <p>Under NFS {@code nolock} or Lustre {@code localflock} other hosts do not see the lock. So a
 * free lock proves death only within the {@linkplain Owner#lockScope owner's lock scope}, and
 * elsewhere the lease must also have expired.
 */
final class Lease implements AutoCloseable {
  /** Far longer than NFS caches attributes, and than the clocks of a cluster differ. */
  static final Duration TIMEOUT = Duration.ofMinutes(10);

  static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(20);

  // Closing any channel to a file drops the whole process's POSIX lock on it, so a marker that is
  // open in this process must not be opened again, even to test the lock.
  private static final Set<Path> OPEN_MARKERS = ConcurrentHashMap.newKeySet();

  enum Status {
    /** The owner is running. */
    HELD,
    /** The owner cannot be observed from here, and its lease has not expired. */
    UNEXPIRED,
    ABANDONED
  }

  private enum LockResult {
    ACQUIRED,
    CONFLICT,
    UNSUPPORTED
  }

  private final Path marker;
  private final FileChannel channel;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread heartbeat;

  private Lease(Path marker, FileChannel channel, Duration interval) {
    this.marker = marker;
    this.channel = channel;
    heartbeat =
        Thread.ofPlatform().name("kith-lease").daemon().unstarted(() -> renewUntilClosed(interval));
  }

  /** Creates {@code marker}. Returns null if a concurrent sweep took it before it was locked. */
  static @Nullable Lease create(Path marker, Duration heartbeatInterval) throws IOException {
    Path realPath = resolveParent(marker);
    if (!OPEN_MARKERS.add(realPath)) {
      return null;
    }
    FileChannel channel;
    try {
      channel = Folders.createFile(realPath, Sharing.OWNER);
    } catch (IOException | RuntimeException e) {
      OPEN_MARKERS.remove(realPath);
      throw e;
    }
    Lease lease = new Lease(realPath, channel, heartbeatInterval);
    boolean isAcquired = false;
    try {
      if (tryLock(channel) != LockResult.CONFLICT && Folders.exists(realPath)) {
        lease.heartbeat.start();
        isAcquired = true;
      }
      return isAcquired ? lease : null;
    } finally {
      if (!isAcquired) {
        lease.close();
      }
    }
  }

  /**
   * Returns the status of a marker, and runs {@code onAbandoned} under its lock if it is abandoned.
   *
   * @param owner who created the marker, or null if unknown
   * @param observer this process
   */
  static Status probe(Path marker, @Nullable Owner owner, Owner observer, Runnable onAbandoned)
      throws IOException {
    Path realPath = resolveParent(marker);
    if (!OPEN_MARKERS.add(realPath)) {
      return Status.HELD;
    }
    // Opening also makes NFS revalidate the cached modification time.
    try (FileChannel channel = FileChannel.open(realPath, WRITE, NOFOLLOW_LINKS)) {
      LockResult lock = tryLock(channel);
      boolean isSameScope = owner != null && owner.lockScope().equals(observer.lockScope());
      // The process check covers file systems that grant every lock.
      if (lock == LockResult.CONFLICT
          || (owner != null
              && isSameScope
              && !owner.equals(observer)
              && owner.isVisiblyRunning())) {
        return Status.HELD;
      }
      if ((isSameScope && lock == LockResult.ACQUIRED) || isExpired(realPath)) {
        onAbandoned.run();
        return Status.ABANDONED;
      }
      return Status.UNEXPIRED;
    } finally {
      OPEN_MARKERS.remove(realPath);
    }
  }

  static boolean isExpired(Path marker) throws IOException {
    return Files.getLastModifiedTime(marker).toInstant().plus(TIMEOUT).isBefore(Instant.now());
  }

  private static Path resolveParent(Path file) throws IOException {
    return requireNonNull(file.toAbsolutePath().getParent())
        .toRealPath()
        .resolve(file.getFileName());
  }

  private static LockResult tryLock(FileChannel channel) {
    try {
      // The byte lies past any content, because Windows keeps readers out of a locked range.
      return channel.tryLock(Long.MAX_VALUE - 1, 1, false) == null
          ? LockResult.CONFLICT
          : LockResult.ACQUIRED;
    } catch (OverlappingFileLockException _) {
      return LockResult.CONFLICT;
    } catch (IOException _) {
      return LockResult.UNSUPPORTED;
    }
  }

  private void renewUntilClosed(Duration interval) {
    try {
      while (!closed.await(interval.toMillis(), TimeUnit.MILLISECONDS)) {
        try {
          // Files.setLastModifiedTime would open and close the marker, which drops the lock.
          channel.write(ByteBuffer.allocate(1), 0);
          channel.force(true);
        } catch (IOException _) {
          // The next heartbeat retries.
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    closed.countDown();
    try (channel) {
      heartbeat.join();
    } catch (IOException _) {
      // The marker has no content to lose.
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      OPEN_MARKERS.remove(marker);
    }
  }
}
