package dev.kith.work;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.kith.storage.api.KithException;
import dev.kith.storage.file.Folders;
import dev.kith.storage.format.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Removes the work of stores that have been replaced or deleted, because it describes nodes that
 * the new store may exclude.
 *
 * @param notices receives a message for each directory that could not be removed
 */
public record StaleWorkCleaner(Consumer<String> notices) {
  private enum StoreState {
    CURRENT,
    REPLACED,
    /** Deleted, or on a disk that this host does not mount. */
    ABSENT
  }

  /** Cleans a work root, except for the work of the store that the caller has open. */
  public void cleanRoot(Path root, String openFingerprint) {
    Path openDirectory = WorkLayout.resolveFingerprint(root, openFingerprint);
    WorkLayout.listFingerprints(root).stream()
        .filter(directory -> !directory.equals(openDirectory))
        .forEach(this::removeIfStale);
  }

  /** Cleans the work of a store's earlier fingerprints, inside and outside the store. */
  public void cleanStore(Path store, String fingerprint) {
    if (!Files.isWritable(store)) {
      return;
    }
    cleanRoot(WorkLayout.resolveDefaultRoot(store), fingerprint);
    for (StoreLinks.Link link : StoreLinks.listWorkDirectories(store)) {
      Path directory = link.target();
      if (readState(store, WorkLayout.getFingerprint(directory)) != StoreState.REPLACED) {
        continue;
      }
      if (!Files.isDirectory(directory.resolveSibling("."))) {
        notices.accept(
            "Earlier jobs cached work of the replaced store in %s, which does not exist on this host. If it exists on another, remove it there with kith work --work DIR --remove."
                .formatted(directory.getParent()));
      }
      if (removeIfStale(directory, EnumSet.of(StoreState.REPLACED))) {
        reportRemainingStores(directory);
        Folders.discard(link.file());
      }
    }
  }

  private void reportRemainingStores(Path fingerprintDirectory) {
    String fingerprint = WorkLayout.getFingerprint(fingerprintDirectory);
    StoreLinks.listStores(fingerprintDirectory).stream()
        .filter(store -> readState(store, fingerprint) == StoreState.CURRENT)
        .forEach(store ->
            notices.accept(
                "The cached work in %s stays, because the store %s still holds the old graph. If people have opted out, ingest that store again too."
                    .formatted(fingerprintDirectory, store)));
  }

  void removeIfStale(Path fingerprintDirectory) {
    removeIfStale(fingerprintDirectory, EnumSet.noneOf(StoreState.class));
  }

  /**
   * Returns false if the directory is stale and could not be removed.
   *
   * @param states those of stores that the directory may know by another path; it is added to
   */
  private boolean removeIfStale(Path fingerprintDirectory, Set<StoreState> states) {
    if (!isStale(fingerprintDirectory, states)) {
      return true;
    }
    try {
      remove(fingerprintDirectory);
      return true;
    } catch (IOException _) {
      notices.accept(
          "Cannot remove %s, which holds cached work of a store that was replaced or deleted. It may describe excluded people: have its owner delete it."
              .formatted(fingerprintDirectory));
      return false;
    }
  }

  /** Renames first, so that a running job cannot add files during the removal. */
  static void remove(Path fingerprintDirectory) throws IOException {
    Path renamed = WorkLayout.resolveRemoved(fingerprintDirectory);
    try {
      Files.move(fingerprintDirectory, renamed, ATOMIC_MOVE);
      Folders.delete(renamed);
    } catch (NoSuchFileException _) {
      // Another process is removing it.
    }
  }

  private static boolean isStale(Path fingerprintDirectory, Set<StoreState> states) {
    if (!WorkLayout.isFingerprintDirectory(fingerprintDirectory)) {
      // The rest of an interrupted removal, or a file that belongs to no fingerprint.
      return true;
    }
    String fingerprint = WorkLayout.getFingerprint(fingerprintDirectory);
    for (Path store : StoreLinks.listStores(fingerprintDirectory)) {
      states.add(readState(store, fingerprint));
    }
    if (states.contains(StoreState.CURRENT)) {
      return false;
    }
    // A job takes its lease before it creates an entry, so a directory without one may be new.
    return states.contains(StoreState.REPLACED)
        || (!WorkLayout.listEntries(fingerprintDirectory).isEmpty()
            && new Leases(fingerprintDirectory).listHolders(false).isEmpty());
  }

  private static StoreState readState(Path store, String fingerprint) {
    if (Files.notExists(store.resolve(Manifest.FILE))) {
      return StoreState.ABSENT;
    }
    try {
      return Manifest.read(store).fingerprint().equals(fingerprint)
          ? StoreState.CURRENT
          : StoreState.REPLACED;
    } catch (KithException _) {
      // A store that this user cannot read may still need its work.
      return StoreState.CURRENT;
    }
  }
}
