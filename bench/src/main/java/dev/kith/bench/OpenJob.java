package dev.kith.bench;

import dev.kith.api.GenerateOptions;
import dev.kith.api.GenerateOptions.Table;
import dev.kith.api.NetworkSize;
import dev.kith.generate.Generator;
import dev.kith.job.Job;
import dev.kith.job.Work;
import dev.kith.storage.Store;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.file.TempFolder;
import dev.kith.storage.ingest.Ingest;
import dev.kith.storage.task.Workers;
import java.nio.file.Path;
import java.util.function.BiFunction;

/** A job on one thread and a temporary store, for benchmarks below the public API. */
final class OpenJob implements AutoCloseable {
  final Job job;
  private final TempFolder temp = TempFolder.create(Path.of(System.getProperty("java.io.tmpdir")));

  private OpenJob(BiFunction<Path, Workers, Inputs> inputs) {
    Workers workers = new Workers(1, Listener.NONE);
    Path folder = temp.path().resolve("store");
    Ingest.run(inputs.apply(temp.path(), workers), folder, temp.path(), Sharing.OWNER, workers);
    Store store = Store.open(folder);
    job = new Job(store, workers, new Work(folder.resolve("work"), store, Sharing.OWNER, true), 1);
  }

  static OpenJob of(Inputs inputs) {
    return new OpenJob((_, _) -> inputs);
  }

  /** A generated network: its gifts if there are any, and else its edges. */
  static OpenJob generated(int people, int degree, long events) {
    return new OpenJob((folder, workers) -> {
      GenerateOptions plain = GenerateOptions.to(folder, NetworkSize.ofPeople(people, degree));
      Generator.write(events == 0 ? plain : plain.withEvents(events), 1, Sharing.OWNER, workers);
      return events == 0
          ? Inputs.ofEdges(plain.pathOf(Table.EDGES))
          : Inputs.ofEvents(plain.pathOf(Table.EVENTS));
    });
  }

  @Override
  public void close() {
    try (temp) {
      job.workers().close();
      job.work().close();
      job.store().close();
    }
  }
}
