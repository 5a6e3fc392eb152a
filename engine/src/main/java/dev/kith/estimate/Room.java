package dev.kith.estimate;

import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.file.AtomicFile;
import dev.kith.storage.read.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Refuses a job that cannot fit, before it starts. It asks for less than the estimate, since a job
 * that is let through can still fail cleanly, and one that is refused wrongly cannot run at all.
 */
public final class Room {
  private static final double SURE_SHARE = 0.75;
  private static final double COMPRESSED_SHARE = 0.1;
  private static final int LEAST_SPILL_PER_ROW = 16;
  private static final int SAMPLE_BYTES = 1 << 16;
  private static final Pattern COMPRESSED = Pattern.compile("(?i).*\\.(gz|zst|parquet|pq)");

  /** What each disk has been asked for so far. */
  private final Map<FileStore, Long> asked = new HashMap<>();

  /** Refuses if so many bytes of live objects cannot fit the heap. */
  public static void requireHeap(long liveBytes) {
    long limit = Runtime.getRuntime().maxMemory();
    if (SURE_SHARE * liveBytes > limit) {
      throw new ResourceException(
          String.format(
              Locale.ROOT,
              "Training on these labels keeps about %s, and the heap is %s. Allow more, as with -Xmx%dm in KITH_JAVA_OPTS.",
              size(liveBytes),
              size(limit),
              (2 * liveBytes) >> 20));
    }
  }

  /** Asks for the spills of the tables whose rows can be told without reading them. */
  public void forIngest(Inputs inputs, Path tempDir) {
    if (!inputs.filters().hasPeriod()) {
      long rows =
          Source.expand(inputs.edges()).stream()
              .mapToLong(source -> roughLines(source.path()))
              .sum();
      ask(tempDir, rows * LEAST_SPILL_PER_ROW, "--temp-dir");
    }
  }

  public void forWork(Path directory, long missingBytes) {
    ask(directory, missingBytes, "--work");
  }

  public void forTable(Path out, double plainBytes) {
    if (!AtomicFile.isDirect(out)) {
      ask(out, (long) (plainBytes * (isCompressed(out) ? COMPRESSED_SHARE : 1)), "--out");
    }
  }

  private void ask(Path path, long bytes, String option) {
    Path existing = path.toAbsolutePath();
    while (existing.getParent() != null && !Files.exists(existing)) {
      existing = existing.getParent();
    }
    try {
      FileStore disk = Files.getFileStore(existing);
      long total = asked.merge(disk, Math.max(0, bytes), Long::sum);
      // Some network file systems report no size at all.
      if (disk.getTotalSpace() > 0 && SURE_SHARE * total > disk.getUsableSpace()) {
        throw new ResourceException(
            String.format(
                "This job needs about %s on the disk of %s, which has %s free. Free some space, or put %s on another disk.",
                size(total), path, size(disk.getUsableSpace()), option));
      }
    } catch (IOException _) {
      // A disk that cannot be asked gets the benefit of the doubt.
    }
  }

  /** Goes by the middle of a plain file, as sorted ids are shorter at its start. Otherwise 0. */
  private static long roughLines(Path file) {
    if (AtomicFile.isDirect(file) || isCompressed(file)) {
      return 0;
    }
    try (SeekableByteChannel channel = Files.newByteChannel(file)) {
      ByteBuffer sample = ByteBuffer.allocate(SAMPLE_BYTES);
      int length = channel.position(channel.size() / 2).read(sample);
      long lines = IntStream.range(0, length).filter(i -> sample.get(i) == '\n').count();
      return length <= 0 ? 0 : channel.size() * lines / length;
    } catch (IOException _) {
      // Ingest will say why the file cannot be read.
      return 0;
    }
  }

  private static boolean isCompressed(Path file) {
    return COMPRESSED.matcher(file.toString()).matches();
  }

  private static String size(long bytes) {
    return bytes < (1L << 30)
        ? String.format(Locale.ROOT, "%.1f MiB", bytes / 0x1p20)
        : String.format(Locale.ROOT, "%.1f GiB", bytes / 0x1p30);
  }
}
