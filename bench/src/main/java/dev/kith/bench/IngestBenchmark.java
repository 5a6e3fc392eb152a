package dev.kith.bench;

import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.file.Folders;
import dev.kith.storage.file.TempFolder;
import dev.kith.storage.ingest.Ingest;
import dev.kith.storage.task.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Ingest on one thread. An operation turns a CSV of random pairs into a synced store. */
public class IngestBenchmark extends Defaults {
  private static final int ROWS = 250_000;
  private static final int PEOPLE = ROWS / 40;

  /** What the rows hold. Each takes another path through the id table or the counts. */
  public enum Table {
    SMALL_IDS,
    LARGE_IDS,
    TEXT_IDS,
    COUNTS
  }

  @Param public Table table;

  private TempFolder folder;
  private Workers workers;
  private Inputs inputs;

  @Setup
  public void write() throws IOException {
    folder = TempFolder.create(Path.of(System.getProperty("java.io.tmpdir")));
    workers = new Workers(1, Listener.NONE);
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder csv =
        new StringBuilder(
            table == Table.COUNTS ? "source,target,likes,calls\n" : "source,target\n");
    for (int row = 0; row < ROWS; row++) {
      csv.append(id(random.nextInt(PEOPLE))).append(',').append(id(random.nextInt(PEOPLE)));
      if (table == Table.COUNTS) {
        csv.append(
            random.nextInt(5) < 3 ? ",0,0" : "," + random.nextInt(30) + "," + random.nextInt(3));
      }
      csv.append('\n');
    }
    inputs = Inputs.ofEdges(Files.writeString(folder.path().resolve("edges.csv"), csv));
  }

  private String id(int person) {
    return switch (table) {
      case SMALL_IDS, COUNTS -> Integer.toString(person);
      case LARGE_IDS -> Long.toString(person * 1_000_000_007L);
      case TEXT_IDS -> "user-" + person;
    };
  }

  @Benchmark
  public long ingest() throws IOException {
    Path store = folder.path().resolve("store");
    Folders.delete(store);
    return Ingest.run(inputs, store, folder.path(), Sharing.OWNER, workers).edges();
  }

  @TearDown
  public void close() {
    workers.close();
    folder.close();
  }
}
