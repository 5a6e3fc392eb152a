package dev.kith.spark;

import com.google.gson.Gson;
import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.SocialGraph;
import dev.kith.api.PredictOptions;
import dev.kith.api.Settings;
import dev.kith.api.Shard;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.UsageException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an executor does for one shard of a step. It may be repeated, for a shard takes over what an
 * earlier attempt finished.
 *
 * @param options {@link SparkOptions} as JSON
 */
record Task(Step step, String pass, int shards, String root, String options)
    implements Function<Integer, Task.Outcome> {
  enum Step {
    INGEST,
    TRAINING_PASS,
    FIT,
    PREDICTION_PASS
  }

  /** A refusal goes back as a result, because Spark would try a failure again in vain. */
  record Outcome(List<String> notes, @Nullable String refusal) implements Serializable {}

  @Override
  public Outcome call(Integer index) {
    SparkOptions chosen = new Gson().fromJson(options, SparkOptions.class);
    JobFolder folder = new JobFolder(Path.of(root));
    List<String> notes = new CopyOnWriteArrayList<>();
    TaskContext context = TaskContext.get();
    Listener listener =
        new Listener() {
          @Override
          public void notice(String message) {
            notes.add(message);
          }

          @Override
          public boolean cancelled() {
            return context.isInterrupted();
          }
        };
    try (Kith kith =
        Kith.start(
            new Settings(
                Math.max(1, context.cpuAmount().intValue()),
                chosen.seed(),
                listener,
                chosen.sharing(),
                folder.scratch(),
                null))) {
      if (Files.notExists(folder.scratch())) {
        throw new UsageException("An executor cannot see " + root + ". All must share that path.");
      }
      run(kith, folder, chosen, new Shard(pass, index, shards));
      return new Outcome(List.copyOf(notes), null);
    } catch (BadInputException | UsageException e) {
      return new Outcome(List.copyOf(notes), e.getMessage());
    }
  }

  private void run(Kith kith, JobFolder folder, SparkOptions chosen, Shard shard) {
    if (step == Step.INGEST) {
      Path nodes = folder.table("nodes");
      Inputs inputs = Inputs.ofEdges(folder.table("edges"));
      kith.ingest(inputs.withNodes(Files.notExists(nodes) ? null : nodes), folder.store()).close();
      return;
    }
    SocialGraph graph = kith.open(folder.store());
    LabelSet labels = graph.readLabels(folder.table("labels"), ReadOptions.DEFAULTS);
    switch (step) {
      case TRAINING_PASS -> graph.trainShard(labels, chosen.training(), shard);
      case FIT -> kith.save(graph.train(labels, chosen.training()), folder.model());
      default -> {
        PredictOptions rows =
            PredictOptions.to(folder.predictions()).withDecision(chosen.decision());
        graph.predictShard(kith.loadModel(folder.model()), labels, rows, shard);
      }
    }
  }
}
