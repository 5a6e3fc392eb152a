package dev.kith.spark;

import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.io.file.PathUtils;

/** Where one job's files lie. The model and the predictions stay when it ends. */
record JobFolder(Path root) {
  /** The folder must be new, so that everything in it is the job's to replace and remove. */
  static JobFolder create(Path root, Sharing sharing) {
    JobFolder folder = new JobFolder(root.toAbsolutePath());
    try {
      Files.createDirectories(folder.root.resolve("..").normalize());
      Files.createDirectory(folder.root);
      Files.createDirectory(folder.scratch());
      for (Path each : new Path[] {folder.root, folder.scratch()}) {
        Files.setPosixFilePermissions(
            each,
            PosixFilePermissions.fromString(sharing == Sharing.OWNER ? "rwx------" : "rwxrwx---"));
      }
      return folder;
    } catch (FileAlreadyExistsException e) {
      throw new UsageException(root + " exists. Name a new folder for each job.", e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path scratch() {
    return root.resolve("scratch");
  }

  Path table(String name) {
    return scratch().resolve(name);
  }

  Path store() {
    return scratch().resolve("store");
  }

  Path model() {
    return root.resolve("ties.model");
  }

  /** Each shard writes its own part of this. */
  Path predictions() {
    return root.resolve("predictions").resolve("part.parquet");
  }

  void removeScratch() {
    try {
      PathUtils.deleteDirectory(scratch());
    } catch (IOException e) {
      System.getLogger("dev.kith")
          .log(System.Logger.Level.WARNING, "Cannot remove " + scratch(), e);
    }
  }
}
