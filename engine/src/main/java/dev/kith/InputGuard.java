package dev.kith;

import dev.kith.storage.api.UsageException;
import dev.kith.storage.file.AtomicFile;
import dev.kith.storage.file.Failures;
import dev.kith.storage.file.Folders;
import dev.kith.storage.file.OutputPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Remembers what has been read, so that no result replaces it. */
final class InputGuard {
  private static final Path STANDARD_INPUT = Path.of("/dev/stdin");

  private final Set<Path> inputs = ConcurrentHashMap.newKeySet();

  void reading(@Nullable Path input) {
    if (input != null) {
      inputs.add(input);
    }
  }

  void check(@Nullable Path out) {
    if (out != null) {
      check(out, inputs);
    }
  }

  static void check(Path out, Collection<Path> inputs) {
    if (AtomicFile.isDirect(out)) {
      return;
    }
    if (Files.isDirectory(out)) {
      throw new UsageException("Cannot write " + out + ": it is a folder. Name a file.");
    }
    Path target = resolveOutput(out);
    Path folder = target.getParent();
    while (folder != null && !Folders.exists(folder)) {
      folder = folder.getParent();
    }
    if (folder != null && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
      throw new UsageException(
          "Cannot write "
              + out
              + ": "
              + folder
              + " is not a folder that may be written to. Choose another path.");
    }
    for (Path input : inputs) {
      if (isSameFile(out, AtomicFile.isStandardStream(input) ? STANDARD_INPUT : input)) {
        throw new UsageException(
            "Writing " + out + " would replace the input " + input + ". Choose another path.");
      }
      if (isInside(target, input)) {
        throw new UsageException(
            out
                + " lies in the input folder "
                + input
                + ", and would be read as a part of it next time. Choose another path.");
      }
    }
  }

  /** The real path of the file that writing to {@code out} creates or replaces. */
  static Path resolveOutput(Path out) {
    try {
      return AtomicFile.isDirect(out) ? out.toAbsolutePath().normalize() : OutputPaths.resolve(out);
    } catch (IOException e) {
      throw Failures.writing(out, e);
    }
  }

  /** Either file may be missing, since callers also pass other outputs as inputs. */
  private static boolean isSameFile(Path out, Path input) {
    try {
      return OutputPaths.resolve(out).equals(OutputPaths.resolve(input))
          || Files.isSameFile(out, input);
    } catch (IOException e) {
      Failures.throwIfTransient(input, e);
      return false;
    }
  }

  private static boolean isInside(Path target, Path input) {
    try {
      return target.startsWith(input.toRealPath());
    } catch (IOException e) {
      Failures.throwIfTransient(input, e);
      return false;
    }
  }
}
