package dev.kith.work;

import dev.kith.api.WorkEntry;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.file.Failures;
import dev.kith.storage.file.Folders;
import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Lists, verifies and removes the cached work in some fingerprint directories. */
public final class WorkInventory {
  private final List<Path> directories;

  private WorkInventory(Stream<Path> directories) {
    this.directories = directories.map(WorkInventory::toRealPath).distinct().toList();
  }

  /** Covers a work root, or all the work of a store: inside it, and wherever it has links to. */
  public static WorkInventory of(Path storeOrRoot) {
    if (!Folders.isDirectory(storeOrRoot)) {
      throw new BadInputException(storeOrRoot + " is not a store or a work directory.");
    }
    return new WorkInventory(
        Stream.concat(
            streamDirectories(storeOrRoot), WorkLayout.listFingerprints(storeOrRoot).stream()));
  }

  /** Covers all the work of a store, and {@code directory}, which it may have no link to. */
  public static WorkInventory of(Path store, WorkDirectory directory) {
    return new WorkInventory(
        Stream.concat(streamDirectories(store), Stream.of(directory.getPath())));
  }

  /** A work root that is a symbolic link is also reached through the store's links. */
  private static Path toRealPath(Path directory) {
    Path absolute = directory.toAbsolutePath();
    try {
      return absolute.resolveSibling(".").toRealPath().resolve(absolute.getFileName());
    } catch (IOException e) {
      Failures.throwIfTransient(directory, e);
      return absolute;
    }
  }

  private static Stream<Path> streamDirectories(Path store) {
    return Stream.concat(
        WorkLayout.listFingerprints(WorkLayout.resolveDefaultRoot(store)).stream(),
        StoreLinks.listWorkDirectories(store).stream().map(StoreLinks.Link::target));
  }

  public List<WorkEntry> list() {
    return directories.stream().flatMap(directory -> list(directory).stream()).toList();
  }

  /**
   * Removes the entries, and returns them.
   *
   * @param force whether to remove those that are in use too
   */
  public List<WorkEntry> remove(boolean force) {
    List<WorkEntry> removed = new ArrayList<>();
    for (Path directory : directories) {
      List<WorkEntry> entries =
          list(directory).stream().filter(entry -> force || !entry.inUse()).toList();
      try {
        if (force || new Leases(directory).listHolders(false).isEmpty()) {
          StaleWorkCleaner.remove(directory);
        } else {
          for (WorkEntry entry : entries) {
            Folders.delete(entry.path());
          }
        }
      } catch (IOException e) {
        throw Failures.writing(directory, e);
      }
      removed.addAll(entries);
    }
    return removed;
  }

  /** Reads every file, and throws {@link BadInputException} for the first that is corrupt. */
  public void verify(Workers workers) {
    List<Path> files =
        directories.stream()
            .flatMap(directory -> WorkLayout.listEntries(directory).stream())
            .flatMap(entry -> WorkLayout.listChildren(entry).stream())
            .filter(file -> !WorkLayout.getName(file).startsWith("."))
            .toList();
    if (files.isEmpty()) {
      return;
    }
    try (Phase phase = workers.phase("Checking cached work", files.size(), "files")) {
      workers.forEach(
          files.size(),
          () ->
              index -> {
                try (Arena arena = Arena.ofConfined()) {
                  WorkFile.open(files.get(index), arena)
                      .ifPresent(file -> file.getValues().verifyAll(workers::poll));
                }
                phase.advance(1);
              });
    }
  }

  private static List<WorkEntry> list(Path directory) {
    Set<String> leased = new Leases(directory).listLeasedEntries(false);
    return WorkLayout.listEntries(directory).stream()
        .map(entry ->
            new WorkEntry(
                entry,
                WorkLayout.getFingerprint(directory),
                WorkLayout.getKind(entry),
                WorkLayout.getEntryBytes(entry),
                WorkLayout.getLastUsed(entry).truncatedTo(ChronoUnit.SECONDS),
                leased.contains(WorkLayout.getName(entry))))
        .toList();
  }
}
