package dev.kith.work;

import dev.kith.api.Shard;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.file.Folders;
import dev.kith.storage.file.TempFolder;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The leases on the entries of one fingerprint directory. A lease is an empty file named after its
 * entry, in the directory of its holder. A holder is either a process, whose {@link TempFolder}
 * ends with it, or a sharded job, which has no process between passes and so has a timeout.
 */
final class Leases {
  /** Ends the entry's name in the name of a lease file. */
  static final String SEPARATOR = "@";

  private static final String DIRECTORY = "leases";
  private static final String JOB_SUFFIX = ".job";

  /** Marks a finished shard of a job's last pass: {@code done-COUNT-INDEX}. */
  private static final String DONE_PREFIX = "done-";

  /** How long a sharded job may wait in a scheduler's queue between two of its shards. */
  private static final Duration UNFINISHED_JOB_TIMEOUT = Duration.ofDays(7);

  /** Covers retried and speculative shards. */
  private static final Duration FINISHED_JOB_TIMEOUT = Duration.ofHours(1);

  private final Path directory;

  Leases(Path fingerprintDirectory) {
    directory = fingerprintDirectory.resolve(DIRECTORY);
  }

  TempFolder createProcessHolder(Sharing sharing) {
    Folders.create(directory, sharing);
    return TempFolder.create(directory);
  }

  /** Leases {@code entry} to a sharded job, and restarts the job's timeout. */
  void leaseToJob(String job, String entry, Sharing sharing) throws IOException {
    Path holder = resolveJob(job);
    Folders.create(holder, sharing);
    createMarker(holder.resolve(entry + SEPARATOR), sharing);
    Files.setLastModifiedTime(holder, FileTime.from(Instant.now()));
  }

  /** Records a shard of the job's last pass. The job is finished once all of them are recorded. */
  void markShardDone(String job, Shard shard, Sharing sharing) throws IOException {
    createMarker(
        resolveJob(job).resolve(DONE_PREFIX + shard.count() + "-" + shard.index()), sharing);
  }

  /** Makes a job that runs again unfinished. */
  void clearDoneShards(String job) {
    listDoneMarkers(resolveJob(job)).forEach(Folders::discard);
  }

  void releaseJob(String job) {
    Folders.discard(resolveJob(job));
  }

  /**
   * Lists the holders, after removing those that have died or timed out.
   *
   * @param includeFinished whether finished jobs count while they may still retry a shard
   */
  List<Path> listHolders(boolean includeFinished) {
    TempFolder.sweep(directory);
    return WorkLayout.listChildren(directory).stream()
        .filter(holder -> !isJob(holder) || !expireJob(holder))
        .filter(holder -> includeFinished || !isFinished(holder))
        .toList();
  }

  /** Lists the names of the entries that {@link #listHolders} have leased. */
  Set<String> listLeasedEntries(boolean includeFinished) {
    Set<String> entries = new HashSet<>();
    for (Path holder : listHolders(includeFinished)) {
      for (Path lease : WorkLayout.listChildren(holder)) {
        entries.add(WorkLayout.getName(lease).split(SEPARATOR, 2)[0]);
      }
    }
    return entries;
  }

  private Path resolveJob(String job) {
    return directory.resolve(job + JOB_SUFFIX);
  }

  private static boolean isJob(Path holder) {
    return WorkLayout.getName(holder).endsWith(JOB_SUFFIX);
  }

  /** Removes a job that has timed out, and returns whether it did. */
  private static boolean expireJob(Path holder) {
    Duration timeout = isFinished(holder) ? FINISHED_JOB_TIMEOUT : UNFINISHED_JOB_TIMEOUT;
    return WorkLayout.getLastUsed(holder).plus(timeout).isBefore(Instant.now())
        && Folders.discard(holder);
  }

  private static boolean isFinished(Path holder) {
    Map<String, Long> doneByShardCount =
        listDoneMarkers(holder).stream()
            .collect(
                Collectors.groupingBy(
                    marker -> WorkLayout.getName(marker).split("-", 3)[1], Collectors.counting()));
    return doneByShardCount.entrySet().stream()
        .anyMatch(done -> done.getKey().equals(done.getValue().toString()));
  }

  private static List<Path> listDoneMarkers(Path holder) {
    return WorkLayout.listChildren(holder).stream()
        .filter(file -> WorkLayout.getName(file).startsWith(DONE_PREFIX))
        .toList();
  }

  static void createMarker(Path file, Sharing sharing) throws IOException {
    try {
      Folders.createFile(file, sharing).close();
    } catch (FileAlreadyExistsException _) {
      // Another shard of the job created it.
    }
  }
}
