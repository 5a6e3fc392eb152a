package dev.kith.storage.ingest;

import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.file.Checksum;
import dev.kith.storage.file.Failures;
import dev.kith.storage.read.Source;
import dev.kith.storage.task.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A hash of everything that decides what an ingest gives: the tables' bytes, the options, and this
 * code.
 */
final class InputsKey {
  /**
   * Raise this whenever the same inputs would give another store, so that older ones are not
   * reused.
   */
  private static final int RULES = 5;

  /** The version before {@link #RULES}, which differs only in --exclude and --min-count. */
  private static final int FORMAT_1_RULES = 4;

  private final List<Object> components;
  private final int rules;

  private InputsKey(int rules, List<Object> components) {
    this.rules = rules;
    this.components = components;
  }

  /** The key, or null if an input is a pipe, which cannot be read twice. */
  static @Nullable InputsKey of(Inputs inputs, Sharing sharing, Workers workers) {
    ReadOptions options = inputs.readOptions();
    List<List<Source>> tables =
        Stream.of(
                inputs.edges(),
                inputs.interactions(),
                inputs.events(),
                listOf(inputs.nodes()),
                listOf(inputs.groups()),
                listOf(options.exclude()))
            .map(Source::expand)
            .toList();
    List<Source> files = tables.stream().flatMap(List::stream).toList();
    if (!files.stream().allMatch(Source::isRepeatable)) {
      return null;
    }
    String[] hashes = new String[files.size()];
    workers.forEach(files.size(), () -> i -> hashes[i] = hash(files.get(i), workers));
    return new InputsKey(
        options.exclude() == null && inputs.filters().minCount() == 0 ? FORMAT_1_RULES : RULES,
        List.of(
            sharing,
            tables.stream().map(List::size).toList(),
            List.of(hashes),
            inputs.filters(),
            inputs.directed(),
            options.withExclude(null)));
  }

  /** The hash for the manifest. */
  String toHex() {
    return toHex(rules);
  }

  /** Whether a store of format 1 whose manifest has this hash was built from the same inputs. */
  boolean matchesFormat1(@Nullable String hash) {
    return toHex(FORMAT_1_RULES).equals(hash);
  }

  private String toHex(int version) {
    return new Checksum()
        .add(Stream.concat(Stream.of(version), components.stream()).toList().toString())
        .hex();
  }

  private static List<Path> listOf(@Nullable Path path) {
    return path == null ? List.of() : List.of(path);
  }

  private static String hash(Source file, Workers workers) {
    try {
      return new Checksum().add(file.path(), Long.MAX_VALUE, _ -> workers.poll()).hex()
          + file.size()
          + file.partitions()
          + file.hasAdjacencyName();
    } catch (IOException e) {
      throw Failures.reading(file.path(), e);
    }
  }
}
