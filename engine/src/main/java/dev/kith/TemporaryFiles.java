package dev.kith;

import dev.kith.storage.file.TempFolder;

/** For a shutdown hook that cannot wait for a cancelled job to clean up. */
public final class TemporaryFiles {
  private TemporaryFiles() {}

  /**
   * Deletes the temporary files and unfinished outputs of every {@link Kith} in this process. Jobs
   * that still run then fail, and so do all later ones.
   */
  public static void deleteAllForShutdown() {
    TempFolder.deleteAllForShutdown();
  }
}
