package dev.kith.cli;

import dev.kith.api.Settings;
import dev.kith.storage.api.Sharing;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Who may read the files that a command writes, and where those go that it needs on the way. */
@Section(Section.Heading.FILES)
class FileOptions {
  @Option(
      names = "--share",
      paramLabel = "WHO",
      description = "Who may read what is written: owner (default) or group.")
  Sharing sharing = Sharing.OWNER;

  Settings apply(Settings settings) {
    return settings.withSharing(sharing);
  }

  /** For a command that makes temporary files. */
  @Section(Section.Heading.FILES)
  static class WithTemp extends FileOptions {
    private static final long ROOM_FOR_LIBRARIES = 16 << 20;

    @Option(
        names = "--temp-dir",
        converter = Values.Folder.class,
        paramLabel = "DIR",
        description = "Where temporary stores and spills go. Default: beside the output.")
    @Nullable Path tempDir;

    /** Temporary files go beside the first output that is a file or a folder, or will be. */
    Settings apply(Settings settings, @Nullable Path output, @Nullable Path otherOutput) {
      Path beside =
          Stream.of(output, otherOutput)
              .filter(Objects::nonNull)
              .filter(path ->
                  !Files.exists(path) || Files.isRegularFile(path) || Files.isDirectory(path))
              .map(WithTemp::nearestFolder)
              .filter(Files::isWritable)
              .findFirst()
              .orElse(settings.tempDir());
      unpackLibrariesIfNeedBe(tempDir != null && Files.isDirectory(tempDir) ? tempDir : beside);
      return apply(settings).withTempDir(tempDir == null ? beside : tempDir);
    }

    /** The compression libraries unpack their native code, by default into the system's folder. */
    private static void unpackLibrariesIfNeedBe(Path into) {
      File system = new File(System.getProperty("java.io.tmpdir"));
      if (!system.canWrite() || system.getUsableSpace() < ROOM_FOR_LIBRARIES) {
        System.getProperties().putIfAbsent("ZstdTempFolder", into.toString());
        System.getProperties().putIfAbsent("org.xerial.snappy.tempdir", into.toString());
      }
    }

    private static Path nearestFolder(Path path) {
      Path parent = path.toAbsolutePath().getParent();
      return parent == null ? path : Files.exists(parent) ? parent : nearestFolder(parent);
    }
  }

  /** For a command that runs passes over the graph. */
  @Section(Section.Heading.FILES)
  static final class WithWork extends WithTemp {
    @Option(
        names = "--work",
        converter = Values.Folder.class,
        paramLabel = "DIR",
        description = "Where finished passes are kept for later runs. Default: in the store.")
    @Nullable Path workDir;

    @Override
    Settings apply(Settings settings) {
      return super.apply(settings).withWorkDir(workDir);
    }
  }
}
