package dev.kith.api;

import dev.kith.storage.api.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * One of several parts of a pass, which cost about the same and may run in separate processes.
 *
 * @param pass one of the passes that training or a model lists
 * @param index from 1 to {@code count}
 */
public record Shard(String pass, int index, int count) {
  /** The last pass of a prediction, and the only one that writes rows. */
  public static final String ROWS = "rows";

  private static final int MOST = 99_999;

  public Shard {
    if (count < 1 || count > MOST) {
      throw new UsageException("A pass has from 1 to " + MOST + " shards, not " + count + ".");
    }
    if (index < 1 || index > count) {
      throw new UsageException(
          "Shards are numbered from 1 to " + count + ", so there is no shard " + index + ".");
    }
  }

  /**
   * Where this shard writes its rows: {@code out-00003-of-00008.csv} for {@code out.csv}. A lone
   * shard writes to {@code out} itself, and any shard does if that is standard output or a device.
   */
  public Path partOf(Path out) {
    String name = String.valueOf(out.getFileName());
    if (count == 1 || name.equals("-") || (Files.exists(out) && !Files.isRegularFile(out))) {
      return out;
    }
    String number = String.format(Locale.ROOT, "-%05d-of-%05d", index, count);
    return out.resolveSibling(name.replaceFirst("(?i)(\\.\\w+(\\.gz|\\.zst)?)?$", number + "$0"));
  }
}
