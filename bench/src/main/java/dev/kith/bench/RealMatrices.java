package dev.kith.bench;

import dev.kith.api.Divider;
import dev.kith.ego.Division;
import dev.kith.features.Columns;
import dev.kith.features.CommunityMatrices;
import dev.kith.features.Ego;
import dev.kith.features.Encoding;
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
import java.util.SplittableRandom;

/** The community matrices of a real graph, as the engine builds them with its default divider. */
final class RealMatrices {
  private RealMatrices() {}

  /** All the communities of random egos, until there are {@code count}. */
  static Rows sample(Path folder, int count, int members) {
    Inputs inputs =
        Inputs.ofEdges(folder.resolve("edges.csv")).withNodes(folder.resolve("nodes.csv"));
    try (Workers workers = new Workers(1, Listener.NONE);
        TempFolder temp = TempFolder.create(Path.of(System.getProperty("java.io.tmpdir")))) {
      Path directory = temp.path().resolve("store");
      Ingest.run(inputs, directory, temp.path(), Sharing.OWNER, workers);
      try (Store store = Store.open(directory)) {
        Work work = new Work(temp.path().resolve("work"), store, Sharing.OWNER, true);
        return sample(new Job(store, workers, work, 1), count, members);
      }
    }
  }

  private static Rows sample(Job job, int count, int members) {
    try (Division division = Division.onDemand(job, Divider.AUTO)) {
      Ego ego = new Ego(new Columns(Encoding.of(job.store()), job.store()), division);
      CommunityMatrices matrices = new CommunityMatrices(ego, members);
      float[] values = new float[count * matrices.cells()];
      SplittableRandom random = new SplittableRandom(1);
      for (int done = 0; done < count; ) {
        ego.load(random.nextInt(job.store().people()));
        for (int i = 0; i < ego.communities().count() && done < count; i++) {
          matrices.write(i, values, done++ * matrices.cells());
        }
      }
      return new Rows(values, matrices.cells());
    }
  }
}
