package dev.kith.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.storage.Store;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.file.AtomicFile;
import dev.kith.storage.file.Checksum;
import dev.kith.storage.file.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The links between a store and its work outside it, in both directions. An ingest follows them to
 * remove work that it made stale. A read-only store cannot record any, so the work also names its
 * stores, for the next job in that work root to check. A link is a file that holds a path.
 */
final class StoreLinks {
  private static final String STORES = "stores";
  private static final String WORK_DIRECTORIES = "work-directories";

  /** A link file, and the path in it. */
  record Link(Path file, Path target) {}

  private StoreLinks() {}

  /** Links a store and a fingerprint directory, unless the store holds that directory. */
  static void create(Store store, Path fingerprintDirectory, Sharing sharing) throws IOException {
    Path storePath = store.directory().toRealPath();
    Path workPath = fingerprintDirectory.toRealPath();
    if (WorkLayout.resolveDefaultRoot(storePath).equals(workPath.getParent())) {
      return;
    }
    if (Files.isWritable(storePath)) {
      write(storePath.resolve(WORK_DIRECTORIES), workPath, sharing);
    }
    write(workPath.resolve(STORES), storePath, sharing);
  }

  /** Lists the links from a store to fingerprint directories outside it. */
  static List<Link> listWorkDirectories(Path store) {
    return readAll(store.resolve(WORK_DIRECTORIES)).stream()
        .filter(link -> WorkLayout.isFingerprintDirectory(link.target()))
        .toList();
  }

  /** Lists the stores that have used a fingerprint directory, or that hold it. */
  static List<Path> listStores(Path fingerprintDirectory) {
    List<Path> stores = new ArrayList<>();
    readAll(fingerprintDirectory.resolve(STORES)).forEach(link -> stores.add(link.target()));
    Path root = fingerprintDirectory.toAbsolutePath().normalize().getParent();
    Path enclosing = root == null ? null : root.getParent();
    // Behind a symbolic link lies a shared root, whose directories have links to their stores.
    if (root != null
        && enclosing != null
        && WorkLayout.resolveDefaultRoot(enclosing).equals(root)
        && !Files.isSymbolicLink(root)) {
      stores.add(enclosing);
    }
    return stores;
  }

  private static void write(Path directory, Path target, Sharing sharing) {
    Path file = directory.resolve(computeFileName(target.toString()));
    if (read(file).isEmpty()) {
      AtomicFile.write(file, target.toString().getBytes(UTF_8), sharing);
    }
  }

  private static List<Link> readAll(Path directory) {
    return WorkLayout.listChildren(directory).stream()
        .flatMap(file -> read(file).stream())
        .toList();
  }

  /** Returns empty for a draft or a corrupt link, whose name is not the checksum of its content. */
  private static Optional<Link> read(Path file) {
    try {
      String target = Files.isReadable(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
      return computeFileName(target).equals(WorkLayout.getName(file))
          ? Optional.of(new Link(file, file.getFileSystem().getPath(target)))
          : Optional.empty();
    } catch (NoSuchFileException | InvalidPathException _) {
      return Optional.empty();
    } catch (IOException e) {
      throw Failures.reading(file, e);
    }
  }

  private static String computeFileName(String target) {
    return new Checksum().add(target).hex();
  }
}
