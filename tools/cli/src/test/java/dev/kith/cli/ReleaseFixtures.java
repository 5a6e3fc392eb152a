package dev.kith.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** The files that Kith 0.1 wrote. {@code make.sh} in their directory says how. */
final class ReleaseFixtures {
  static final Path DIRECTORY =
      Path.of(System.getProperty("kith.root"), "tools/cli/src/test/resources/release-0.1");

  private ReleaseFixtures() {}

  /** Commands write cached work into a store, so tests use a copy. Decompresses .gz files. */
  static void copyTo(Path targetDirectory) throws IOException {
    try (Stream<Path> paths = Files.walk(DIRECTORY)) {
      for (Path source : paths.filter(Files::isRegularFile).toList()) {
        String name = DIRECTORY.relativize(source).toString();
        Path target = targetDirectory.resolve(name.replaceFirst("\\.gz$", ""));
        Files.createDirectories(target.getParent());
        try (InputStream stored = Files.newInputStream(source);
            InputStream content = name.endsWith(".gz") ? new GZIPInputStream(stored) : stored) {
          Files.copy(content, target);
        }
      }
    }
  }
}
