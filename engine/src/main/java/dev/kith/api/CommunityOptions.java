package dev.kith.api;

import dev.kith.storage.api.ReadOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Whose local communities to write, and where.
 *
 * @param out the table of members; {@code -} is standard output
 * @param people a list of the egos to divide; null for everyone
 * @param reading how to read {@code people}
 */
public record CommunityOptions(
    Path out, Divider divider, @Nullable Path people, ReadOptions reading) {
  public static CommunityOptions to(Path out) {
    return new CommunityOptions(out, Divider.AUTO, null, ReadOptions.DEFAULTS);
  }

  public CommunityOptions withDivider(Divider divider) {
    return new CommunityOptions(out, divider, people, reading);
  }

  public CommunityOptions withPeople(@Nullable Path people) {
    return new CommunityOptions(out, divider, people, reading);
  }

  public CommunityOptions withReading(ReadOptions reading) {
    return new CommunityOptions(out, divider, people, reading);
  }
}
