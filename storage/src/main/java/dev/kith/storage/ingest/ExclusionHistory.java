package dev.kith.storage.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kith.storage.Store;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.file.Failures;
import dev.kith.storage.format.ExclusionDigests;
import dev.kith.storage.format.Manifest;
import dev.kith.storage.read.ExcludeList;
import dev.kith.storage.read.OptOuts;
import dev.kith.storage.task.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What earlier ingests into a store directory excluded. It rejects an ingest that would restore any
 * of those ids, and records the ids of one that succeeds. Use it only while holding the store's
 * lock.
 */
final class ExclusionHistory implements AutoCloseable {
  private static final int NODES_PER_TASK = 1 << 12;
  private static final Pattern EXCLUSION_IN_MANIFEST =
      Pattern.compile("\"excludedPeople\": [1-9]|\"table\": \"exclude\"|\"exclusionRevision\"");

  final OptOuts optOuts;

  private final Path storeDirectory;
  private final Workers workers;
  private final Set<String> readmittedIds;
  private final ExclusionDigests digests;

  /** False if a store of format 1 excluded ids that are unknown. */
  private final boolean complete;

  /** Null unless the store has excluded ids and can be opened. */
  private final @Nullable Store previousStore;

  ExclusionHistory(Inputs inputs, @Nullable InputsKey key, Path storeDirectory, Workers workers) {
    this.storeDirectory = storeDirectory;
    this.workers = workers;
    Manifest manifest = readManifest(storeDirectory);
    ExclusionDigests recorded =
        ExclusionDigests.read(
            storeDirectory, manifest == null ? null : manifest.exclusionRevision());
    if (recorded.getRevision() > 0) {
      complete = recorded.isComplete();
    } else if (manifest == null) {
      complete = !hasExclusionInCorruptManifest(storeDirectory);
    } else {
      // With the inputs that built a store of format 1, its list is known to be the given one.
      complete =
          manifest.summary().dropped().excludedPeople() == 0
              || (key != null && key.matchesFormat1(manifest.inputs()));
    }
    ExcludeList readmitted = ExcludeList.read(inputs.readmit(), inputs.readOptions(), workers);
    readmittedIds = readmitted.getIdsBelowHeader();
    digests = recorded.withoutIds(readmittedIds, workers);
    optOuts = OptOuts.read(inputs.readOptions(), digests, workers);
    if (readmitted.ids().stream().anyMatch(optOuts.getList().ids()::contains)) {
      throw new BadInputException(
          "An id is in both --readmit %s and --exclude %s. Remove it from one of them."
              .formatted(inputs.readmit(), inputs.readOptions().exclude()));
    }
    previousStore = complete && digests.isEmpty() ? null : openVerified(storeDirectory, workers);
  }

  private static @Nullable Manifest readManifest(Path storeDirectory) {
    try {
      return Manifest.read(storeDirectory);
    } catch (BadInputException e) {
      if (e.getCause() instanceof IOException) {
        throw e; // An unreadable manifest may be intact.
      }
      return null;
    }
  }

  private static boolean hasExclusionInCorruptManifest(Path storeDirectory) {
    Path file = storeDirectory.resolve(Manifest.FILE);
    try {
      return EXCLUSION_IN_MANIFEST.matcher(Files.readString(file, ISO_8859_1)).find();
    } catch (NoSuchFileException _) {
      return false;
    } catch (IOException e) {
      throw Failures.reading(file, e);
    }
  }

  private static @Nullable Store openVerified(Path storeDirectory, Workers workers) {
    Store store = null;
    try {
      store = Store.open(storeDirectory);
      store.verify(workers);
      return store;
    } catch (RuntimeException e) {
      if (store != null) {
        store.close();
      }
      if (e instanceof BadInputException) {
        return null; // Then no node counts as already stored, which only rejects more.
      }
      throw e;
    }
  }

  /** Rejects new nodes that the store excluded, or may have. */
  void requireNoneRestored(Numbering nodes) {
    ExclusionDigests unlisted = optOuts.getUnlistedDigests();
    long restoredCount =
        unlisted.isEmpty()
            ? 0
            : countNodes(
                nodes, id -> optOuts.matchesDigest(id) && (isNew(id) || unlisted.containsId(id)));
    if (restoredCount > 0) {
      throw createError(
          "these tables would restore %,d of the people that it excluded. Give an --exclude list of everyone who has opted out so far, or name those who have withdrawn their opt-out in --readmit FILE.",
          restoredCount);
    }
    long newCount = complete ? 0 : countNodes(nodes, this::isNew);
    if (newCount > 0) {
      throw createError(
          "it has no record of the ids, so any of the %,d new people in these tables may have opted out. Delete the store, and ingest with an --exclude list of everyone who has opted out so far.",
          newCount);
    }
  }

  /**
   * Rejects a list that matches nobody, and the lack of a list where there was one, unless the
   * excluded people have evidently left the tables. Otherwise the tables may have them under ids of
   * another format, which no digest would match.
   */
  void requireMatch(Numbering nodes, String exampleId) {
    if (optOuts.getMatchCount() > 0 || (complete && digests.isEmpty())) {
      optOuts.requireMatch(exampleId);
      return;
    }
    boolean sameIdFormat =
        previousStore != null
            && 2 * countNodes(nodes, id -> !isNew(id))
                >= Math.min(nodes.size(), previousStore.people());
    if (!sameIdFormat || !optOuts.hasRecordedIds()) {
      optOuts.requireMatch(exampleId);
    }
    if (!sameIdFormat) {
      throw createError(
          "most of its ids are not among the %,d in these tables, which may have the excluded people under other ids. Give --exclude with their new ids or, for another graph, choose another --store.",
          nodes.size());
    }
  }

  private boolean isNew(String id) {
    return !readmittedIds.contains(id)
        && (previousStore == null || previousStore.ids().find(id) < 0);
  }

  private long countNodes(Numbering nodes, Predicate<String> test) {
    LongAdder count = new LongAdder();
    workers.forEach(
        Math.ceilDiv(nodes.size(), NODES_PER_TASK),
        () ->
            task -> {
              int start = task * NODES_PER_TASK;
              int end = start + Math.min(NODES_PER_TASK, nodes.size() - start);
              for (int node = start; node < end; node++) {
                count.add(test.test(nodes.id(node)) ? 1 : 0);
              }
            });
    return count.sum();
  }

  private BadInputException createError(String format, long count) {
    return new BadInputException(
        "The store "
            + storeDirectory
            + " was built with --exclude, and "
            + String.format(Locale.ROOT, format, count));
  }

  /**
   * Adds the listed ids to the store's digests. Call it before the manifest is replaced, so that a
   * kill in between forgets nobody.
   *
   * @return the revision for the manifest, or null if the store has never excluded an id
   */
  @Nullable Integer writeDigests(Sharing sharing) {
    Set<String> listedIds = optOuts.getList().getAllIds();
    if (listedIds.isEmpty() && complete && digests.getRevision() == 0) {
      return null;
    }
    ExclusionDigests next =
        optOuts
            .getUnlistedDigests()
            .createNextRevision(listedIds, optOuts::isConfirmed, complete, workers);
    next.write(storeDirectory, sharing);
    return next.getRevision();
  }

  @Override
  public void close() {
    if (previousStore != null) {
      previousStore.close();
    }
  }
}
