package dev.kith.api;

import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Whom to suggest new ties to.
 *
 * @param out the table of suggestions; {@code -} is standard output
 * @param top the most suggestions for one person
 * @param people a list of people; null for everyone
 * @param reading how to read that list
 */
public record SuggestOptions(Path out, int top, @Nullable Path people, ReadOptions reading) {
  private static final int MOST = 1000;

  public SuggestOptions {
    if (top < 1 || top > MOST) {
      throw new UsageException(
          "The number of suggestions must be from 1 to " + MOST + ", not " + top + ".");
    }
  }

  public static SuggestOptions to(Path out, int top) {
    return new SuggestOptions(out, top, null, ReadOptions.DEFAULTS);
  }

  public SuggestOptions withPeople(@Nullable Path people) {
    return new SuggestOptions(out, top, people, reading);
  }

  public SuggestOptions withReading(ReadOptions reading) {
    return new SuggestOptions(out, top, people, reading);
  }
}
