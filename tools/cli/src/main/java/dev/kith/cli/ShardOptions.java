package dev.kith.cli;

import dev.kith.api.Shard;
import dev.kith.storage.api.UsageException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which part of a job this process is to do. */
@Section(Section.Heading.SHARDS)
final class ShardOptions {
  private static final Pattern FRACTION = Pattern.compile("(\\d{1,9})/(\\d{1,9})");

  @Option(
      names = "--pass",
      paramLabel = "NAME",
      description = "Run only this pass; those before it must be finished. See kith passes.")
  @Nullable String pass;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run only part I of N of that pass, counting from 1.")
  @Nullable String part;

  /** Empty for a whole job. */
  Optional<Shard> shard(boolean fromTables) {
    if (pass == null) {
      if (part != null) {
        throw new UsageException("--shard needs --pass NAME. kith passes lists the names.");
      }
      return Optional.empty();
    }
    if (fromTables) {
      throw new UsageException(
          "Shards share a store. Build it with kith ingest, and give them only --store DIR.");
    }
    Matcher fraction = FRACTION.matcher(part == null ? "1/1" : part);
    if (!fraction.matches()) {
      throw new UsageException("--shard takes I/N, such as 3/8, not '" + part + "'.");
    }
    return Optional.of(
        new Shard(pass, Integer.parseInt(fraction.group(1)), Integer.parseInt(fraction.group(2))));
  }

  static String account(Shard shard) {
    return Text.format(
        "Finished shard %d/%d of the pass %s.", shard.index(), shard.count(), shard.pass());
  }
}
