package dev.kith.baselines;

import dev.kith.features.RowScorer;
import dev.kith.models.Examples;
import dev.kith.storage.api.BadInputException;
import java.io.IOException;
import java.util.Base64;
import java.util.Map;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;

/**
 * Boosted trees, in the XGBoost library. Their scores are the sums of leaf values for each type.
 * Call {@link Boosting#requireLibrary} first. Thread-safe.
 */
public final class Trees implements RowScorer, AutoCloseable {
  private static final int[] ALL_ROUNDS = {0, 0};

  private final Booster booster;
  private final int width;

  private Trees(Booster booster, int width) {
    this.booster = booster;
    this.width = width;
  }

  static void loadLibrary() {
    try {
      new DMatrix(new float[1], 1, 1, Float.NaN).dispose();
    } catch (XGBoostError e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** Grows them on one thread, from the chosen examples, whose first classes are their types. */
  public static Trees grow(Examples examples, int[] chosen, Boosting settings, Runnable poll) {
    // XGBoost refuses to learn from nothing. A blank row of each type leaves all types equal.
    boolean blank = chosen.length == 0;
    int count = blank ? settings.types() : chosen.length;
    float[] rows = new float[count * settings.width()];
    float[] types = new float[count];
    float[] weights = new float[count];
    for (int i = 0; i < count; i++) {
      if (!blank) {
        examples.copyInputs(chosen[i], rows, i * settings.width());
      }
      types[i] = blank ? i : examples.firstClass(chosen[i]);
      weights[i] = blank ? 1 : examples.weight(chosen[i]);
    }
    try {
      DMatrix data = new DMatrix(rows, count, settings.width(), Float.NaN);
      try {
        data.setLabel(types);
        data.setWeight(weights);
        Booster booster = XGBoost.train(data, settings.parameters(), 0, Map.of(), null, null);
        try {
          for (int round = 0; round < settings.rounds(); round++) {
            poll.run();
            booster.update(data, round);
          }
          return new Trees(booster, settings.width());
        } catch (XGBoostError | RuntimeException | Error e) {
          booster.dispose();
          throw e;
        }
      } finally {
        data.dispose();
      }
    } catch (XGBoostError e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** Reads what {@link #toText} wrote. */
  public static Trees of(String text, int width) {
    try {
      Booster booster = XGBoost.loadModel(Base64.getDecoder().decode(text));
      try {
        booster.setParam("nthread", 1);
        return new Trees(booster, width);
      } catch (XGBoostError | RuntimeException | Error e) {
        booster.dispose();
        throw e;
      }
    } catch (XGBoostError | IOException e) {
      throw new BadInputException("XGBoost cannot read the model's trees. Train it again.", e);
    }
  }

  public String toText() {
    try {
      return Base64.getEncoder().encodeToString(booster.toByteArray());
    } catch (XGBoostError e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  @Override
  public void score(float[] rows, int count, float[] scores, int offset) {
    try {
      float[][] margins =
          booster.inplace_predict(
              rounded(rows, count * width),
              count,
              width,
              Float.NaN,
              ALL_ROUNDS,
              Booster.PredictionType.kMargin,
              null);
      for (int row = 0; row < count; row++) {
        System.arraycopy(
            margins[row], 0, scores, offset + row * margins[row].length, margins[row].length);
      }
    } catch (XGBoostError e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /**
   * Training rows are kept as 16-bit floats, and trees split exactly at their values. A value with
   * more digits could fall on the wrong side of itself.
   */
  private static float[] rounded(float[] values, int count) {
    float[] halves = new float[count];
    for (int i = 0; i < count; i++) {
      halves[i] = Float.float16ToFloat(Float.floatToFloat16(values[i]));
    }
    return halves;
  }

  @Override
  public void close() {
    booster.dispose();
  }
}
