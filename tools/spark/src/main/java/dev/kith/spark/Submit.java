package dev.kith.spark;

import dev.kith.api.Divider;
import dev.kith.api.Method;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The entry point for {@code spark-submit}. */
@Command(
    name = "spark-submit kith-spark.jar",
    description = "Classify every edge of a graph on a Spark cluster.",
    sortOptions = false,
    showDefaultValues = true)
public final class Submit implements Callable<Integer> {
  @Option(names = "--edges", required = true, description = "A path that Spark reads, or a table.")
  String edges;

  @Option(names = "--nodes", description = "The same for people's attributes.")
  @Nullable String nodes;

  @Option(names = "--labels", required = true, description = "The same for known ties.")
  String labels;

  @Option(names = "--format", description = "Of those: parquet, orc, csv with a header, or table.")
  String format = "parquet";

  @Option(
      names = "--folder",
      required = true,
      description = "A new folder that all executors share. It gets predictions/ and ties.model.")
  Path folder;

  @Option(names = "--out", description = "Also write the predictions here, as Parquet.")
  @Nullable String out;

  @Option(names = "--model", description = "A saved model, in place of training.")
  @Nullable Path model;

  @Option(names = "--method", description = "One of ${COMPLETION-CANDIDATES}.")
  Method method = TrainOptions.DEFAULTS.method();

  @Option(names = "--divider", description = "One of ${COMPLETION-CANDIDATES}.")
  Divider divider = TrainOptions.DEFAULTS.divider();

  @Option(names = "--shards", description = "Tasks in each pass; 0 for twice the cluster's cores.")
  int shards;

  @Option(names = "--seed", description = "Where random choices start.")
  long seed = SparkOptions.DEFAULTS.seed();

  @Option(names = "--share", description = "group, if executors run as another user.")
  Sharing sharing = Sharing.OWNER;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  private Submit() {}

  public static void main(String[] args) {
    int exitCode =
        new CommandLine(new Submit()).setCaseInsensitiveEnumValuesAllowed(true).execute(args);
    // A cluster manager takes any call of exit for a failure.
    if (exitCode != 0) {
      System.exit(exitCode);
    }
  }

  @Override
  public Integer call() throws IOException {
    SparkOptions options =
        SparkOptions.DEFAULTS
            .withShards(shards)
            .withTraining(TrainOptions.DEFAULTS.withMethod(method).withDivider(divider))
            .withSeed(seed)
            .withSharing(sharing);
    try (SparkSession spark = SparkSession.builder().appName("Kith").getOrCreate()) {
      Dataset<Row> people = nodes == null ? null : read(spark, nodes);
      Dataset<Row> predictions =
          model == null
              ? KithSpark.classify(read(spark, edges), people, read(spark, labels), folder, options)
              : KithSpark.classify(
                  read(spark, edges), people, read(spark, labels), model, folder, options);
      if (out != null) {
        predictions.write().parquet(out);
      }
      return 0;
    } catch (UsageException | BadInputException e) {
      System.err.println("kith: " + e.getMessage());
      return e instanceof UsageException ? 2 : 3;
    }
  }

  /** CSV stays text, so that an id such as 007 reaches Kith as it was typed. */
  private Dataset<Row> read(SparkSession spark, String source) {
    return switch (format) {
      case "table" -> spark.table(source);
      case "csv" ->
          spark
              .read()
              .option("header", true)
              .option("escape", "\"")
              .option("mode", "FAILFAST")
              .csv(source);
      default -> spark.read().format(format).load(source);
    };
  }
}
