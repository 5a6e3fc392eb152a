package dev.kith.spark;

import com.google.gson.Gson;
import dev.kith.Kith;
import dev.kith.Model;
import dev.kith.api.Method;
import dev.kith.api.Settings;
import dev.kith.api.Shard;
import dev.kith.spark.Task.Outcome;
import dev.kith.spark.Task.Step;
import dev.kith.storage.api.BadInputException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Classifies the edges of DataFrames, with the same result as one process gives. Spark schedules
 * and retries the shards of each pass; no edge passes through the driver.
 *
 * {@snippet :
 * Dataset<Row> predictions =
 *     KithSpark.classify(edges, nodes, labels, Path.of("/mnt/shared/run-1"), SparkOptions.DEFAULTS);
 * }
 */
public final class KithSpark {
  private final SparkSession spark;
  private final JavaSparkContext context;
  private final JobFolder folder;
  private final SparkOptions options;
  private final int shards;
  private final Set<String> notes = new HashSet<>();

  private KithSpark(SparkSession spark, Path folder, SparkOptions options) {
    this.spark = spark;
    this.options = options;
    context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    shards =
        new Shard(
                Shard.ROWS,
                1,
                options.shards() == 0 ? 2 * context.defaultParallelism() : options.shards())
            .count();
    this.folder = JobFolder.create(folder, options.sharing());
  }

  /**
   * Trains on the labels and classifies every edge. The frames have the columns of Kith's tables.
   *
   * @param folder a new folder, which the driver and every executor see under this path. It keeps
   *     {@code ties.model}, and the Parquet files that the result reads.
   */
  public static Dataset<Row> classify(
      Dataset<Row> edges,
      @Nullable Dataset<Row> nodes,
      Dataset<Row> labels,
      Path folder,
      SparkOptions options) {
    return new KithSpark(edges.sparkSession(), folder, options).run(edges, nodes, labels, null);
  }

  /** The same with a saved model, which the driver reads, in place of training. */
  public static Dataset<Row> classify(
      Dataset<Row> edges,
      @Nullable Dataset<Row> nodes,
      Dataset<Row> labels,
      Path model,
      Path folder,
      SparkOptions options) {
    return new KithSpark(edges.sparkSession(), folder, options).run(edges, nodes, labels, model);
  }

  private Dataset<Row> run(
      Dataset<Row> edges, @Nullable Dataset<Row> nodes, Dataset<Row> labels, @Nullable Path model) {
    try {
      Method method = model == null ? options.training().method() : adopt(model);
      edges.write().parquet(location(folder.table("edges")));
      labels.write().parquet(location(folder.table("labels")));
      if (nodes != null) {
        nodes.write().parquet(location(folder.table("nodes")));
      }
      runTasks(Step.INGEST, "ingest", 1);
      if (model == null) {
        Kith.trainingPasses(method).forEach(pass -> runTasks(Step.TRAINING_PASS, pass, shards));
        runTasks(Step.FIT, "fit", 1);
      }
      Kith.predictionPasses(method).forEach(pass -> runTasks(Step.PREDICTION_PASS, pass, shards));
    } finally {
      folder.removeScratch();
    }
    // Each part is named, so that a missing one is an error and what a killed task left is unread.
    return spark
        .read()
        .parquet(
            IntStream.rangeClosed(1, shards)
                .mapToObj(
                    index -> new Shard(Shard.ROWS, index, shards).partOf(folder.predictions()))
                .map(KithSpark::exactPattern)
                .toArray(String[]::new));
  }

  private Method adopt(Path file) {
    try (Kith kith = Kith.start(Settings.defaults().withSharing(options.sharing()))) {
      Model model = kith.loadModel(file);
      kith.save(model, folder.model());
      return model.info().options().method();
    }
  }

  private void runTasks(Step step, String pass, int count) {
    String callersDescription = context.getLocalProperty("spark.job.description");
    context.setJobDescription("Kith: " + pass);
    try {
      Task task = new Task(step, pass, count, folder.root().toString(), new Gson().toJson(options));
      List<Integer> indexes = IntStream.rangeClosed(1, count).boxed().toList();
      context.parallelize(indexes, count).map(task).collect().forEach(this::report);
    } finally {
      context.setJobDescription(callersDescription);
    }
  }

  private void report(Outcome outcome) {
    for (String note : outcome.notes()) {
      if (notes.add(note)) {
        System.getLogger("dev.kith").log(Level.WARNING, note);
      }
    }
    if (outcome.refusal() != null) {
      throw new BadInputException(outcome.refusal());
    }
  }

  /** Without a scheme, Spark would look in the cluster's default file system. */
  private static String location(Path path) {
    return "file:" + path;
  }

  /** Spark reads paths as patterns, though it writes to them as they are. */
  private static String exactPattern(Path path) {
    return location(path).replaceAll("[\\\\{}\\[\\]*?]", "\\\\$0");
  }
}
