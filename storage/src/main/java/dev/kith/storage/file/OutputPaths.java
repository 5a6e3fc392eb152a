package dev.kith.storage.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Finds the file that writing to a path would create or replace. */
public final class OutputPaths {
  /** The limit of Linux. */
  private static final int MAX_LINK_COUNT = 40;

  private OutputPaths() {}

  /** Like {@link Path#toRealPath}, but also for a missing file and through dangling links. */
  public static Path resolve(Path path) throws IOException {
    return resolve(path.toAbsolutePath(), 0);
  }

  private static Path resolve(Path path, int linkCount) throws IOException {
    try {
      // Fails on a link that the kernel would not follow, such as another user's in /tmp.
      Files.readAttributes(path, BasicFileAttributes.class);
      return path.toRealPath();
    } catch (NoSuchFileException e) {
      Path parent = path.getParent();
      if (parent == null) {
        throw e;
      } else if (!Files.isSymbolicLink(path)) {
        return resolve(parent, linkCount).resolve(requireNonNull(path.getFileName())).normalize();
      } else if (linkCount == MAX_LINK_COUNT) {
        throw new FileSystemException(path.toString(), null, "Too many levels of symbolic links");
      }
      return resolve(parent.resolve(Files.readSymbolicLink(path)), linkCount + 1);
    }
  }
}
