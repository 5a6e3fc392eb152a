package dev.kith.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kith.api.Shard;
import dev.kith.storage.api.BadInputException;
import dev.kith.work.WorkDirectory;
import dev.kith.work.WorkDirectory.Lease;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * One process's part in a pass. It follows the steps of the whole job, so a method needs no code
 * for shards: passes before its own must be finished, and its own ends the job. It leases every
 * column that it meets to the sharded job, so that no other job evicts one between two shards.
 */
public final class ShardRun {
  private static final int MAX_LISTED_SHARDS = 50;

  /** Holds the shard count that a pass last ran with, so that errors can name missing shards. */
  private static final String SHARD_COUNT_FILE = "shard-count";

  private final Job job;
  private final Shard shard;
  private final String jobId;
  private final WorkDirectory directory;

  /** Unwinds the job, whose later steps need the other shards. */
  private static final class Finished extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /**
   * Prepares one shard.
   *
   * @param jobKey the same in all shards of all passes of one job, and different in other jobs
   */
  public ShardRun(Job job, Shard shard, Key jobKey) {
    this.job = job;
    this.shard = shard;
    jobId = toJobId(jobKey);
    directory = job.work().getDirectory();
  }

  /** Ends the leases of a sharded job whose last step has run in one process. */
  public static void releaseJob(Job job, Key jobKey) {
    job.work().getDirectory().releaseJob(toJobId(jobKey));
  }

  private static String toJobId(Key jobKey) {
    return Build.key().and(jobKey).hex();
  }

  /** Returns the job whose {@link Job#fill} acts as this shard. */
  public Job getJob() {
    return job.withColumnSource(
        new ColumnSource() {
          @Override
          public ArcColumn getColumn(Job shardJob, Pass pass) {
            return fill(shardJob, pass);
          }

          @Override
          public void retainEntry(Path entry) {
            directory.leaseEntryToJob(entry, jobId);
          }
        });
  }

  /** Takes the steps of a job as far as the shard of a pass that fills a column. */
  public void runSteps(Consumer<Job> steps) {
    directory.clearDoneShards(jobId);
    try {
      steps.accept(getJob());
    } catch (Finished _) {
      directory.requireCurrentStore();
      return;
    }
    throw new IllegalStateException("The job never came to the pass " + shard.pass());
  }

  /** Records that this shard of the job's last pass has written its result. */
  public void markDone() {
    directory.markShardDone(jobId, shard);
  }

  private ArcColumn fill(Job shardJob, Pass pass) {
    PassExecutor executor = new PassExecutor(shardJob, pass);
    if (pass.kind().equals(shard.pass())) {
      directory.leaseEntryToJob(executor.getEntry(), jobId);
      fillOwnRanges(shardJob.everyone(), executor);
      throw new Finished();
    }
    BitSet missing = executor.findMissingRanges();
    if (!missing.isEmpty()) {
      directory.requireCurrentStore();
      throw createUnfinishedError(shardJob.everyone(), pass, executor.getEntry(), missing);
    }
    directory.leaseEntryToJob(executor.getEntry(), jobId);
    return executor.fillColumn();
  }

  private void fillOwnRanges(Ranges ranges, PassExecutor executor) {
    Path entry = executor.getEntry();
    if (!readShardCount(entry).equals(Optional.of(shard.count()))) {
      try (Lease _ = directory.createEntry(entry)) {
        byte[] count = Integer.toString(shard.count()).getBytes(UTF_8);
        job.work()
            .writeFile(entry.resolve(SHARD_COUNT_FILE), MemorySegment.ofArray(count), new byte[0]);
      }
    }
    int[] shardOfRange = ranges.shards(shard.count());
    BitSet ownRanges = new BitSet();
    IntStream.range(0, shardOfRange.length)
        .filter(range -> shardOfRange[range] == shard.index())
        .forEach(ownRanges::set);
    executor.fillPart(ownRanges);
  }

  private Optional<Integer> readShardCount(Path entry) {
    return job.work()
        .readBytes(entry, SHARD_COUNT_FILE)
        .map(count -> Integer.valueOf(new String(count, UTF_8)));
  }

  private BadInputException createUnfinishedError(
      Ranges ranges, Pass pass, Path entry, BitSet missingRanges) {
    String problem =
        readShardCount(entry)
            .map(count -> "is not finished: it lacks " + listShards(ranges, missingRanges, count))
            .orElse("has not been run to its end. Run it first");
    return new BadInputException(
        "The pass \"%s\" %s.".formatted(pass.kind(), problem)
            + (directory.listSiblings(entry).isEmpty()
                ? ""
                : " What another build, model or set of labels made of it is never used: give every shard the same Kith, options and vector width."));
  }

  private static String listShards(Ranges ranges, BitSet selectedRanges, int shardCount) {
    int[] shardOfRange = ranges.shards(shardCount);
    int[] shards =
        selectedRanges.stream()
            .filter(range -> ranges.arcs(range) > 0)
            .map(range -> shardOfRange[range])
            .distinct()
            .toArray();
    int unlistedCount = shards.length - MAX_LISTED_SHARDS;
    return (shards.length == 1 ? "shard " : "shards ")
        + IntStream.of(shards)
            .limit(MAX_LISTED_SHARDS)
            .mapToObj(index -> index + "/" + shardCount)
            .collect(joining(", "))
        + (unlistedCount > 0 ? " and " + unlistedCount + " more" : "");
  }
}
