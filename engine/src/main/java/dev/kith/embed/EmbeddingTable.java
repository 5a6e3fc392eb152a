package dev.kith.embed;

import dev.kith.api.EmbedOptions;
import dev.kith.api.EmbedSummary;
import dev.kith.job.Job;
import dev.kith.models.Embeddings;
import dev.kith.storage.table.Column;
import dev.kith.storage.table.Rows;
import dev.kith.storage.table.TableWriter;
import dev.kith.storage.task.Phase;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes everyone's node2vec vector, a row for each person in the order of their ids. */
public final class EmbeddingTable {
  private static final int CELLS_PER_TASK = 1 << 16;

  private final Job job;
  private final Embeddings vectors;
  private final LongAdder zeros = new LongAdder();

  private EmbeddingTable(Job job, Embeddings vectors) {
    this.job = job;
    this.vectors = vectors;
  }

  /** Opens the file before it trains, so that a bad path is known before the long work. */
  public static EmbedSummary write(Job job, EmbedOptions options) {
    WalkGraph graph = new StoreGraph(job.store(), options.weights(), true);
    int dimensions = options.node2vec().dimensions();
    List<Column> columns =
        Stream.concat(
                Stream.of(Column.person("id")),
                IntStream.range(0, dimensions).mapToObj(i -> Column.decimal("x" + i)))
            .toList();
    if (!options.isWord2vec()) {
      return job.write(options.out(), columns, table -> fill(job, graph, options, table));
    }
    try (TableWriter table =
        TableWriter.word2vec(
            options.out(), columns, job.store().ids(), graph.nodes(), job.work().sharing())) {
      EmbedSummary summary = fill(job, graph, options, table);
      job.requireCurrentStore();
      table.commit();
      return summary;
    }
  }

  private static EmbedSummary fill(
      Job job, WalkGraph graph, EmbedOptions options, TableWriter table) {
    try (Arena arena = Arena.ofShared()) {
      Embeddings vectors =
          Node2Vec.embed(
              "Embedding people",
              graph,
              options.node2vec(),
              job.seed("node2vec"),
              arena,
              job.workers());
      return new EmbeddingTable(job, vectors).appendTo(table);
    }
  }

  /** Each thread spells out a stretch of people, and the stretches are appended in order. */
  private EmbedSummary appendTo(TableWriter table) {
    int people = job.store().people();
    int each = CELLS_PER_TASK / vectors.dimensions();
    List<Rows> buffers = Stream.generate(table::newRows).limit(job.workers().threads()).toList();
    try (Phase phase = job.workers().phase("Writing vectors", people, "people")) {
      for (long done = 0; done < people; done += (long) each * buffers.size()) {
        long first = done;
        int count = (int) Math.min(people - first, (long) each * buffers.size());
        int tasks = Math.ceilDiv(count, each);
        job.workers()
            .forEach(
                tasks,
                () ->
                    task ->
                        spell(
                            (int) first + task * each,
                            Math.min(each, count - task * each),
                            buffers.get(task)));
        buffers.subList(0, tasks).forEach(table::append);
        phase.advance(count);
      }
    }
    return new EmbedSummary(people, vectors.dimensions(), zeros.sum());
  }

  private void spell(int first, int count, Rows rows) {
    rows.clear();
    float[] vector = new float[vectors.dimensions()];
    for (int person = first; person < first + count; person++) {
      vectors.read(person, vector, 0);
      rows.person(person);
      boolean zero = true;
      for (float value : vector) {
        rows.decimal(value);
        zero &= value == 0;
      }
      rows.endRow();
      zeros.add(zero ? 1 : 0);
    }
  }
}
