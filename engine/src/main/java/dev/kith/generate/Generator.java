package dev.kith.generate;

import dev.kith.api.GenerateOptions;
import dev.kith.api.GenerateOptions.Table;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.table.TableWriter;
import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Writes a synthetic network. Threads make a wave of towns at a time, which are then appended in
 * order, so the bytes do not depend on their number. Each takes about 20 MB at any size of network.
 */
public final class Generator {
  /** More would only wait for the one that appends. */
  private static final int MOST_THREADS = 16;

  /** Generous heap for a town's ties and rows, per edge and column. */
  private static final int BYTES_PER_CELL = 32;

  private final GenerateOptions options;
  private final Population population;
  private final Map<Table, TableWriter> writers = new EnumMap<>(Table.class);
  private final Map<Table, Long> written = new EnumMap<>(Table.class);

  private Generator(GenerateOptions options, long seed) {
    this.options = options;
    this.population = new Population(options.size(), seed);
  }

  /** Returns the number of rows in each table. */
  public static Map<Table, Long> write(
      GenerateOptions options, long seed, Sharing sharing, Workers workers) {
    Generator generator = new Generator(options, seed);
    try {
      for (Table table : options.tables()) {
        Receipt.checkReplaceable(options.pathOf(table));
        generator.writers.put(
            table,
            TableWriter.create(
                options.pathOf(table), TownRows.columns(table, options), null, sharing));
      }
      generator.writeTowns(workers);
      generator.writers.forEach((table, writer) -> {
        writer.commit();
        Receipt.issue(options.pathOf(table), sharing);
      });
      return Collections.unmodifiableMap(generator.written);
    } finally {
      generator.writers.values().forEach(TableWriter::close);
    }
  }

  private void writeTowns(Workers workers) {
    long cells = (population.edges(0) + 1L) * (options.interactions() + 4);
    long townBytes = (cells + 4 * options.events() / population.towns()) * BYTES_PER_CELL;
    long fitting = Runtime.getRuntime().maxMemory() / townBytes;
    List<TownRows> wave =
        Stream.generate(() -> new TownRows(population, options, writers))
            .limit(Math.clamp(fitting, 1, Math.min(workers.threads(), MOST_THREADS)))
            .toList();
    try (Phase phase = workers.phase("Generating", options.size().edges(), "edges")) {
      for (int start = 0; start < population.towns(); start += wave.size()) {
        int first = start;
        int towns = Math.min(wave.size(), population.towns() - first);
        workers.forEach(towns, () -> i -> wave.get(i).fill(first + i));
        for (int i = 0; i < towns; i++) {
          TownRows rows = wave.get(i);
          writers.forEach(
              (table, writer) -> written.merge(table, rows.appendTo(table, writer), Long::sum));
          phase.advance(population.edges(first + i));
        }
      }
    }
  }
}
