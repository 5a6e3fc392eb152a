package dev.kith.spark;

import dev.kith.api.Decision;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.Sharing;

/**
 * How to run a job on Spark.
 *
 * @param shards the tasks of each pass; 0 for twice Spark's default parallelism
 * @param sharing {@link Sharing#GROUP} if executors run as another user than the driver
 */
public record SparkOptions(
    int shards, TrainOptions training, Decision decision, long seed, Sharing sharing) {
  public static final SparkOptions DEFAULTS =
      new SparkOptions(
          0, TrainOptions.DEFAULTS, Decision.BALANCED, Settings.defaults().seed(), Sharing.OWNER);

  public SparkOptions withShards(int shards) {
    return new SparkOptions(shards, training, decision, seed, sharing);
  }

  public SparkOptions withTraining(TrainOptions training) {
    return new SparkOptions(shards, training, decision, seed, sharing);
  }

  public SparkOptions withDecision(Decision decision) {
    return new SparkOptions(shards, training, decision, seed, sharing);
  }

  public SparkOptions withSeed(long seed) {
    return new SparkOptions(shards, training, decision, seed, sharing);
  }

  public SparkOptions withSharing(Sharing sharing) {
    return new SparkOptions(shards, training, decision, seed, sharing);
  }
}
