package dev.kith.api;

import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What holds for everything that one {@code Kith} does.
 *
 * @param threads how many threads work at once; results do not depend on it
 * @param seed where every random choice starts
 * @param sharing who may read the files that are written
 * @param tempDir the folder in which a private one is made for temporary stores and spills
 * @param workDir where passes and fits are kept for reuse; null for inside the store or, when that
 *     is read-only, inside {@code tempDir}
 */
public record Settings(
    int threads,
    long seed,
    Listener listener,
    Sharing sharing,
    Path tempDir,
    @Nullable Path workDir) {
  private static final int MAX_THREADS = 4096;

  public Settings {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new UsageException(
          "The number of threads must be from 1 to " + MAX_THREADS + ", not " + threads + ".");
    }
  }

  /**
   * Every available processor, seed 1, private files, the current folder, and a listener that logs
   * to the {@link System.Logger} named {@code dev.kith}.
   */
  public static Settings defaults() {
    return new Settings(
        Runtime.getRuntime().availableProcessors(),
        1,
        new LogListener(),
        Sharing.OWNER,
        Path.of("."),
        null);
  }

  public Settings withThreads(int threads) {
    return new Settings(threads, seed, listener, sharing, tempDir, workDir);
  }

  public Settings withSeed(long seed) {
    return new Settings(threads, seed, listener, sharing, tempDir, workDir);
  }

  public Settings withListener(Listener listener) {
    return new Settings(threads, seed, listener, sharing, tempDir, workDir);
  }

  public Settings withSharing(Sharing sharing) {
    return new Settings(threads, seed, listener, sharing, tempDir, workDir);
  }

  public Settings withTempDir(Path tempDir) {
    return new Settings(threads, seed, listener, sharing, tempDir, workDir);
  }

  public Settings withWorkDir(@Nullable Path workDir) {
    return new Settings(threads, seed, listener, sharing, tempDir, workDir);
  }
}
