package dev.kith.storage.file;

import dev.kith.storage.api.CancelledException;
import dev.kith.storage.api.Sharing;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A private temporary directory under a {@link Lease}. It is removed on closing or, if its process
 * dies, by a later {@linkplain #sweep sweep} of its parent.
 */
public final class TempFolder implements AutoCloseable {
  static final String SCRATCH_PREFIX = ".kith-temp-";
  static final String DRAFT_PREFIX = ".kith-part-";
  static final String LOCK_PREFIX = ".kith-lock-";
  static final String MARKER = "KITH-TEMP";
  private static final int MAX_ATTEMPTS = 100;

  private static final Set<TempFolder> OPEN_DIRECTORIES = ConcurrentHashMap.newKeySet();
  private static final AtomicBoolean SHUTTING_DOWN = new AtomicBoolean();

  private final Path path;
  private final Lease lease;

  private TempFolder(Path path, Lease lease) {
    this.path = path;
    this.lease = lease;
  }

  /** Creates a directory in {@code parent}, which is created if missing, and swept. */
  public static TempFolder create(Path parent) {
    Folders.create(parent, Sharing.OWNER);
    sweep(parent);
    try {
      return create(parent, SCRATCH_PREFIX);
    } catch (IOException e) {
      throw Failures.writing(parent, e);
    }
  }

  static TempFolder create(Path parent, String prefix) throws IOException {
    String ownedPrefix = prefix + Owner.ofCurrentProcess(parent).encode() + "-";
    for (int attempt = 1; ; attempt++) {
      if (SHUTTING_DOWN.get()) {
        throw new CancelledException();
      }
      Path path = parent.resolve(appendRandomSuffix(ownedPrefix));
      try {
        Folders.createPrivate(path);
        Lease lease = Lease.create(path.resolve(MARKER), Lease.HEARTBEAT_INTERVAL);
        if (lease != null) {
          return register(new TempFolder(path, lease));
        }
        Folders.discard(path);
      } catch (IOException e) {
        Folders.discard(path);
        boolean sweptWhileEmpty = e instanceof NoSuchFileException && attempt < MAX_ATTEMPTS;
        if (!sweptWhileEmpty) {
          throw e;
        }
      }
    }
  }

  private static TempFolder register(TempFolder directory) {
    OPEN_DIRECTORIES.add(directory);
    if (SHUTTING_DOWN.get()) {
      directory.close();
      throw new CancelledException();
    }
    return directory;
  }

  static boolean hasTempName(Path path) {
    String name = String.valueOf(path.getFileName());
    return name.startsWith(".kith-") && Owner.parse(name).isPresent();
  }

  /** Appends 16 random hex digits, for a name that no other process will choose. */
  public static String appendRandomSuffix(String prefix) {
    return prefix + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }

  public Path path() {
    return path;
  }

  /** Removes the temporary files that dead processes left in {@code parent}. */
  public static void sweep(Path parent) {
    Sweeper.sweep(parent);
  }

  /** Removes all temporary directories of this process, even those in use, and rejects new ones. */
  public static void deleteAllForShutdown() {
    SHUTTING_DOWN.set(true);
    // Outermost first, so that no nested directory is seen half deleted.
    OPEN_DIRECTORIES.stream()
        .map(TempFolder::path)
        .sorted(Comparator.comparingInt(path -> path.toAbsolutePath().getNameCount()))
        .forEach(path -> Folders.discard(Sweeper.detach(path)));
  }

  @Override
  public void close() {
    Sweeper.deleteContents(path);
    lease.close();
    Folders.discardIfEmpty(path);
    OPEN_DIRECTORIES.remove(this);
  }
}
