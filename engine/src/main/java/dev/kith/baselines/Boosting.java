package dev.kith.baselines;

import dev.kith.storage.api.UsageException;
import java.util.Map;
import java.util.TreeMap;

/**
 * The settings of some {@link Trees}.
 *
 * @param width the features of an example
 */
public record Boosting(int width, int types, int rounds, int depth, long seed) {

  /** XGBoost is optional, and its native part does not load everywhere. */
  public static void requireLibrary() {
    try {
      Trees.loadLibrary();
    } catch (LinkageError | RuntimeException e) {
      boolean absent = Boosting.class.getResource("/ml/dmlc/xgboost4j/java/Booster.class") == null;
      throw new UsageException(
          absent
              ? "This method needs XGBoost. Add ml.dmlc:xgboost4j_2.12, Kryo and commons-logging to the class path, or use another method."
              : "XGBoost's native library did not load ("
                  + (e.getCause() == null ? e : e.getCause()).getMessage()
                  + "). It needs OpenMP (libgomp1 on Debian, libomp on macOS) and a temporary folder that programs may run from. The other methods need neither.",
          e);
    }
  }

  Map<String, Object> parameters() {
    return new TreeMap<>(
        Map.of(
            "objective",
            "multi:softprob",
            "num_class",
            types,
            "max_depth",
            depth,
            "eta",
            0.1,
            "colsample_bytree",
            0.6,
            "seed",
            seed & Integer.MAX_VALUE,
            "nthread",
            1,
            "verbosity",
            0));
  }
}
