package dev.kith.storage.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Removes the {@link TempFolder}s whose {@link Lease} is abandoned. */
final class Sweeper {
  private static final String TOMBSTONE_PREFIX = ".kith-deleted-";

  private Sweeper() {}

  /** Best effort: what cannot be removed now is left to the next sweep. */
  static void sweep(Path parent) {
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(parent, ".kith-{temp,part,lock,deleted}-*")) {
      for (Path entry : entries) {
        try {
          if (entry.getFileName().toString().startsWith(TOMBSTONE_PREFIX)) {
            Folders.delete(entry);
          } else {
            deleteIfAbandoned(entry, Owner.ofCurrentProcess(parent));
          }
        } catch (IOException _) {
          // It belongs to another user, or another sweep is removing it.
        }
      }
    } catch (IOException | DirectoryIteratorException _) {
      // Leftovers of another process must not fail this one.
    }
  }

  static Lease.Status deleteIfAbandoned(Path entry, Owner observer) throws IOException {
    Owner owner = Owner.parse(entry.getFileName().toString()).orElse(null);
    // Kith 0.1 left drafts as plain files, each of which is its own marker.
    Path marker =
        Files.isRegularFile(entry, NOFOLLOW_LINKS) ? entry : entry.resolve(TempFolder.MARKER);
    List<Path> detached = new ArrayList<>();
    try {
      Lease.Status status = Lease.probe(marker, owner, observer, () -> detached.add(detach(entry)));
      detached.forEach(Folders::discard);
      return status;
    } catch (NoSuchFileException _) {
      // An owner that has yet to create the marker retries under another name.
      Folders.discardIfEmpty(entry);
      return owner == null ? Lease.Status.ABANDONED : deleteUnmarkedIfExpired(entry);
    }
  }

  /** A power failure can lose the marker and keep other files. */
  private static Lease.Status deleteUnmarkedIfExpired(Path directory) throws IOException {
    try {
      if (!Lease.isExpired(directory)) {
        return Lease.Status.UNEXPIRED;
      }
      Folders.discard(detach(directory));
    } catch (NoSuchFileException _) {
      // It is gone already.
    }
    return Lease.Status.ABANDONED;
  }

  /**
   * Renames an entry to a tombstone, and returns the path to delete. An owner that is still running
   * then loses all its files at once and fails, where it could take a single missing spill file for
   * an empty one.
   */
  static Path detach(Path entry) {
    Path tombstone = entry.resolveSibling(TempFolder.appendRandomSuffix(TOMBSTONE_PREFIX));
    try {
      return Files.move(entry, tombstone, ATOMIC_MOVE);
    } catch (IOException _) {
      // The disk is full, or Windows rejects renaming a directory with an open file.
      deleteContents(entry);
      return entry;
    }
  }

  /** Deletes the marker last, so that a kill never leaves files in an unmarked directory. */
  static void deleteContents(Path directory) {
    try {
      for (Path entry : Folders.list(directory)) {
        if (!entry.endsWith(TempFolder.MARKER)) {
          Folders.delete(entry);
        }
      }
      Files.delete(directory.resolve(TempFolder.MARKER));
    } catch (IOException _) {
      // The next sweep retries.
    }
  }
}
