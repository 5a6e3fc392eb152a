package dev.kith.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds and corrupts the files of cached work, without the code under test. */
public final class WorkFiles {
  private WorkFiles() {}

  /** Lists the files below {@code root} of the entries whose name starts with {@code prefix}. */
  public static List<Path> list(Path root, String prefix) {
    if (Files.notExists(root)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> isEntry(file.getParent().getFileName().toString(), prefix))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isEntry(String name, String prefix) {
    return name.startsWith(prefix) && name.matches("[\\w-]+\\.[0-9a-f]{32}");
  }

  /** Counts the entries whose name starts with {@code prefix}. */
  public static long countEntries(Path root, String prefix) {
    return list(root, prefix).stream().map(Path::getParent).distinct().count();
  }

  /** Flips one bit of the byte at {@code fraction} of the file's length. */
  public static void flipBit(Path file, double fraction) {
    try {
      byte[] bytes = Files.readAllBytes(file);
      bytes[(int) (fraction * (bytes.length - 1))] ^= 0x40;
      Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
