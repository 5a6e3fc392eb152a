package dev.kith.api;

import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whose friends to find, and how to rank them.
 *
 * @param seeds a list of people
 * @param types the types of tie to follow
 * @param top the most people to name
 * @param scores a table of {@code id,score}, by which each person's strength is multiplied
 * @param reading how to read the two files
 * @param out a table to write the audience to as well; {@code -} is standard output
 */
public record AudienceOptions(
    Path seeds,
    List<String> types,
    int top,
    @Nullable Path scores,
    ReadOptions reading,
    @Nullable Path out) {
  public static final int DEFAULT_TOP = 1000;

  public AudienceOptions {
    types = List.copyOf(types);
    if (types.isEmpty()) {
      throw new UsageException("An audience needs a type of tie.");
    }
    if (top < 1) {
      throw new UsageException("The number of people must be 1 or more, not " + top + ".");
    }
  }

  public static AudienceOptions of(Path seeds, String... types) {
    return new AudienceOptions(
        seeds, List.of(types), DEFAULT_TOP, null, ReadOptions.DEFAULTS, null);
  }

  public AudienceOptions withTop(int top) {
    return new AudienceOptions(seeds, types, top, scores, reading, out);
  }

  public AudienceOptions withScores(@Nullable Path scores) {
    return new AudienceOptions(seeds, types, top, scores, reading, out);
  }

  public AudienceOptions withReading(ReadOptions reading) {
    return new AudienceOptions(seeds, types, top, scores, reading, out);
  }

  public AudienceOptions withOut(@Nullable Path out) {
    return new AudienceOptions(seeds, types, top, scores, reading, out);
  }
}
