package dev.kith.storage.file;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.TransientErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Makes, syncs and removes folders, with POSIX permissions and sync where the system has them. */
public final class Folders {
  private static final int MIN_PARALLEL_DELETE_COUNT = 256;
  private static final int DELETE_THREAD_COUNT = 16;

  private Folders() {}

  /** Like {@link Files#exists}, but throws on a transient error instead of returning false. */
  public static boolean exists(Path path) {
    return readAttributes(path).isPresent();
  }

  /** Like {@link Files#isDirectory}, but throws on a transient error. */
  public static boolean isDirectory(Path path) {
    return readAttributes(path).filter(BasicFileAttributes::isDirectory).isPresent();
  }

  /** Like {@link Files#isRegularFile}, but throws on a transient error. */
  public static boolean isRegularFile(Path path) {
    return readAttributes(path).filter(BasicFileAttributes::isRegularFile).isPresent();
  }

  private static Optional<BasicFileAttributes> readAttributes(Path path) {
    try {
      return Optional.of(Files.readAttributes(path, BasicFileAttributes.class));
    } catch (IOException e) {
      Failures.throwIfTransient(path, e);
      return Optional.empty();
    }
  }

  /** Makes a folder and any missing parents, durably. One that exists keeps its permissions. */
  public static void create(Path folder, Sharing sharing) {
    Path absolute = folder.toAbsolutePath();
    Path parent = absolute.getParent();
    if (parent == null || isDirectory(absolute)) {
      return;
    }
    // Recreating a temporary directory that was swept would leave it without a marker.
    if (TempFolder.hasTempName(absolute)) {
      throw Failures.reportLostTempFile(folder);
    }
    create(parent, sharing);
    try {
      Files.createDirectory(absolute, attributes(absolute, sharing, true));
      share(absolute, sharing);
      sync(parent);
    } catch (IOException e) {
      if (!(e instanceof FileAlreadyExistsException && isDirectory(absolute))) {
        discardIfEmpty(absolute);
        throw Failures.writing(folder, e);
      }
    }
  }

  /** Makes a folder for scratch files, which need not survive a power cut. */
  static void createPrivate(Path folder) throws IOException {
    Files.createDirectory(folder, attributes(folder, Sharing.OWNER, true));
  }

  /** Makes a file that must not exist yet, and opens it for reading and writing. */
  public static FileChannel createFile(Path file, Sharing sharing) throws IOException {
    FileChannel channel =
        FileChannel.open(file, Set.of(CREATE_NEW, READ, WRITE), attributes(file, sharing, false));
    try {
      share(file, sharing);
      return channel;
    } catch (IOException e) {
      channel.close();
      discard(file);
      throw e;
    }
  }

  /** Makes the creation, renaming and removal of a folder's entries durable. */
  public static void sync(Path folder) throws IOException {
    if (isPosix(folder) && Files.isReadable(folder)) {
      try (FileChannel channel = FileChannel.open(folder)) {
        channel.force(true);
      } catch (IOException e) {
        // Some network file systems cannot sync a folder, and say so in these words.
        if (!String.valueOf(e.getMessage()).matches(".*(Invalid argument|not supported).*")) {
          throw e;
        }
      }
    }
  }

  /** The entries of a folder, sorted by name. */
  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Removes a file, or a folder and all in it, if it exists. Links are removed, not followed. */
  public static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      List<Path> entries = list(path);
      if (entries.size() >= MIN_PARALLEL_DELETE_COUNT) {
        deleteFilesInParallel(entries);
      }
      for (Path entry : entries) {
        delete(entry);
      }
    }
    Files.deleteIfExists(path);
  }

  /**
   * Deleting a synced file can wait milliseconds for the disk, and a cancelled ingest has
   * thousands. Failures are dropped here: the caller's sequential pass meets them again, and
   * throws.
   */
  private static void deleteFilesInParallel(List<Path> entries) {
    try (ExecutorService threads = Executors.newFixedThreadPool(DELETE_THREAD_COUNT)) {
      for (Path entry : entries) {
        Future<Boolean> _ = threads.submit(() -> Files.deleteIfExists(entry));
      }
    }
  }

  /** Removes leftovers as {@link #delete} does, and returns false rather than fail. */
  public static boolean discard(Path path) {
    try {
      delete(path);
      return true;
    } catch (IOException _) {
      return false;
    }
  }

  /** Removes a folder unless something is in it. */
  public static void discardIfEmpty(Path folder) {
    try {
      if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
        Files.delete(folder);
      }
    } catch (IOException _) {
      // It is in use.
    }
  }

  /**
   * Gives something of Kith's the permissions that go with a sharing, whatever the umask made them.
   */
  public static void share(Path path, Sharing sharing) throws IOException {
    Set<PosixFilePermission> wanted = permissions(sharing, Files.isDirectory(path));
    // Setting them clears a folder's setgid bit, which is what gives its files the project's group.
    if (isPosix(path) && !Files.getPosixFilePermissions(path).equals(wanted)) {
      try {
        Files.setPosixFilePermissions(path, wanted);
      } catch (FileSystemException e) {
        // FAT, and mounts of object stores, have one fixed mode for everything.
        if (TransientErrors.find(e).isPresent()) {
          throw e;
        }
      }
    }
  }

  private static Set<PosixFilePermission> permissions(Sharing sharing, boolean folder) {
    String mode = sharing == Sharing.GROUP ? "rwxr-x---" : "rwx------";
    return PosixFilePermissions.fromString(folder ? mode : mode.replace('x', '-'));
  }

  private static FileAttribute<?>[] attributes(Path path, Sharing sharing, boolean folder) {
    return isPosix(path)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(permissions(sharing, folder))
        }
        : new FileAttribute<?>[0];
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
