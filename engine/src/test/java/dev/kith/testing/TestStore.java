package dev.kith.testing;

import dev.kith.job.Job;
import dev.kith.job.Work;
import dev.kith.labels.KnownLabels;
import dev.kith.storage.Store;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.ingest.Ingest;
import dev.kith.storage.lists.Labels;
import dev.kith.storage.task.Workers;
import java.nio.file.Path;

/** A store and a job on it, for tests below the public API. */
public record TestStore(Store store, Job job, Path workFolder) implements AutoCloseable {
  public static TestStore of(Path folder, Inputs inputs) {
    return of(folder, inputs, 2, Listener.NONE);
  }

  public static TestStore of(Path folder, Inputs inputs, int threads, Listener listener) {
    Workers workers = new Workers(threads, listener);
    Ingest.run(inputs, folder.resolve("store"), folder, Sharing.OWNER, workers);
    Store store = Store.open(folder.resolve("store"));
    Path work = folder.resolve("work");
    return new TestStore(
        store, new Job(store, workers, new Work(work, store, Sharing.OWNER, false), 1), work);
  }

  public static TestStore ofEdges(Path folder, String... lines) {
    return of(folder, Inputs.ofEdges(Tables.write(folder.resolve("edges.csv"), lines)));
  }

  public int person(Object id) {
    return store.ids().find(id.toString());
  }

  public KnownLabels labels(Path file) {
    return KnownLabels.of(Labels.read(file, ReadOptions.DEFAULTS, store, job.workers()));
  }

  @Override
  public void close() {
    job.workers().close();
    job.work().close();
    store.close();
  }
}
