package dev.kith.work;

import dev.kith.storage.file.Failures;
import dev.kith.storage.file.Folders;
import dev.kith.storage.file.TempFolder;
import dev.kith.storage.format.StoreFolder;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The names in a work root. Users may keep other files there, so only matching names are listed.
 * Another process may remove anything at any time: a path that has vanished reads as empty.
 */
public final class WorkLayout {
  private static final String SUFFIX = StoreFolder.WORK_SUFFIX;
  private static final Pattern FINGERPRINT =
      Pattern.compile("\\p{XDigit}{16}" + Pattern.quote(SUFFIX));
  private static final Pattern ROOT_CHILD =
      Pattern.compile("([\\w-]+\\.)?\\p{XDigit}{16,32}" + Pattern.quote(SUFFIX));
  private static final Pattern ENTRY = Pattern.compile("[\\w-]+\\.\\p{XDigit}{32}");

  private WorkLayout() {}

  /** Returns the work root inside a store. */
  public static Path resolveDefaultRoot(Path store) {
    return store.resolve(StoreFolder.WORK);
  }

  static Path resolveFingerprint(Path root, String fingerprint) {
    return root.resolve(fingerprint + SUFFIX);
  }

  /** Returns a unique name for a directory that is being removed, which is still listed. */
  static Path resolveRemoved(Path fingerprintDirectory) {
    return fingerprintDirectory.resolveSibling(TempFolder.appendRandomSuffix("removed.") + SUFFIX);
  }

  static boolean isFingerprintDirectory(Path path) {
    return FINGERPRINT.matcher(getName(path)).matches();
  }

  static String getFingerprint(Path fingerprintDirectory) {
    return getName(fingerprintDirectory).replace(SUFFIX, "");
  }

  /** Lists the fingerprint directories, and any other work that has no store. */
  static List<Path> listFingerprints(Path root) {
    return listMatching(root, ROOT_CHILD);
  }

  static List<Path> listEntries(Path fingerprintDirectory) {
    return listMatching(fingerprintDirectory, ENTRY);
  }

  /** Returns the name of the pass or fit, without its key. */
  static String getKind(Path entry) {
    return getName(entry).split("\\.", 2)[0];
  }

  public static String getName(Path path) {
    return String.valueOf(path.getFileName());
  }

  /** Lists a directory by name. One that belongs to another user reads as empty too. */
  public static List<Path> listChildren(Path directory) {
    try {
      return Folders.isRegularFile(directory) ? List.of() : Folders.list(directory);
    } catch (NoSuchFileException | AccessDeniedException _) {
      return List.of();
    } catch (IOException e) {
      throw Failures.reading(directory, e);
    }
  }

  static Instant getLastUsed(Path path) {
    try {
      return Files.getLastModifiedTime(path).toInstant();
    } catch (NoSuchFileException | AccessDeniedException _) {
      return Instant.EPOCH;
    } catch (IOException e) {
      throw Failures.reading(path, e);
    }
  }

  /** Sums the sizes of the files in an entry. */
  static long getEntryBytes(Path entry) {
    long bytes = 0;
    for (Path file : listChildren(entry)) {
      try {
        bytes += Files.size(file);
      } catch (NoSuchFileException _) {
        // It was evicted after the listing.
      } catch (IOException e) {
        throw Failures.reading(file, e);
      }
    }
    return bytes;
  }

  private static List<Path> listMatching(Path directory, Pattern name) {
    return listChildren(directory).stream()
        .filter(child -> name.matcher(getName(child)).matches())
        .toList();
  }
}
