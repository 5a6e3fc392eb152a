package dev.kith.job;

import dev.kith.models.Network;
import dev.kith.models.kernel.Simd;
import dev.kith.storage.Store;
import dev.kith.storage.file.Checksum;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Which code is running. Work made by other code, or at another vector width, is never reused. */
public final class Build {
  private Build() {}

  public static String version() {
    return Objects.requireNonNullElse(
        Build.class.getPackage().getImplementationVersion(), "development");
  }

  static Key key() {
    return Code.KEY;
  }

  /** Hashed once, and only by a job that keeps work. */
  private static final class Code {
    static final Key KEY = hash();
  }

  /** Hashes the jars or class folders of the three modules, where they are plain files. */
  private static Key hash() {
    Checksum code = new Checksum();
    Stream.of(Build.class, Store.class, Network.class)
        .map(module -> module.getProtectionDomain().getCodeSource())
        .filter(source -> source != null && source.getLocation().getProtocol().equals("file"))
        .map(source -> Path.of(URI.create(source.getLocation().toString().replace(" ", "%20"))))
        .distinct()
        .forEach(location -> add(location, code));
    return Key.EMPTY.and(version(), code.hex(), Simd.bits());
  }

  private static void add(Path location, Checksum code) {
    try (Stream<Path> files = Files.walk(location)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        code.add(file, Long.MAX_VALUE, _ -> {});
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
