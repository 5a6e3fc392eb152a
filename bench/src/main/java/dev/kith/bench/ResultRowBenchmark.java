package dev.kith.bench;

import dev.kith.storage.Store;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.file.TempFolder;
import dev.kith.storage.ingest.Ingest;
import dev.kith.storage.table.Column;
import dev.kith.storage.table.Rows;
import dev.kith.storage.table.TableWriter;
import dev.kith.storage.task.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Encoding results as CSV. An operation is 1,000 rows of predictions among four types. */
public class ResultRowBenchmark extends Defaults {
  private static final int ROWS = 1000;

  private final float[] scores = new float[ROWS + 5];
  private TempFolder folder;
  private Store store;
  private Rows rows;

  @Setup
  public void open() throws IOException {
    folder = TempFolder.create(Path.of(System.getProperty("java.io.tmpdir")));
    SplittableRandom random = new SplittableRandom(1);
    Path edges =
        Files.write(
            folder.path().resolve("edges.csv"),
            IntStream.range(0, ROWS)
                .mapToObj(i -> i * 20_011 + "," + random.nextInt(27_000_000))
                .toList());
    try (Workers workers = new Workers(1, Listener.NONE)) {
      Ingest.run(
          Inputs.ofEdges(edges),
          folder.path().resolve("store"),
          folder.path(),
          Sharing.OWNER,
          workers);
    }
    store = Store.open(folder.path().resolve("store"));
    List<String> types = List.of("colleague", "family", "other", "schoolmate");
    List<Column> columns =
        new ArrayList<>(
            List.of(
                Column.person("source"),
                Column.person("target"),
                Column.choice("type", types),
                Column.decimal("confidence"),
                Column.flag("given")));
    types.forEach(type -> columns.add(Column.decimal("p_" + type)));
    try (TableWriter writer =
        TableWriter.create(folder.path().resolve("out.csv"), columns, store.ids(), Sharing.OWNER)) {
      rows = writer.newRows();
    }
    for (int i = 0; i < scores.length; i++) {
      scores[i] = random.nextFloat();
    }
  }

  @Benchmark
  public Rows encode() {
    rows.clear();
    for (int row = 0; row < ROWS; row++) {
      rows.person(row).person(ROWS - row).choice(row % 4).decimal(scores[row]).flag(false);
      for (int type = 1; type <= 4; type++) {
        rows.decimal(scores[row + type]);
      }
      rows.endRow();
    }
    return rows;
  }

  @TearDown
  public void close() {
    store.close();
    folder.close();
  }
}
