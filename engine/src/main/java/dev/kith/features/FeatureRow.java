package dev.kith.features;

import dev.kith.models.kernel.Kernels;
import java.util.Arrays;

/** A cursor that appends features to a row of a float matrix. */
public final class FeatureRow {
  private static final float[] LOGS = new float[2048];

  static {
    for (int n = 0; n < LOGS.length; n++) {
      LOGS[n] = (float) StrictMath.log1p(n);
    }
  }

  private float[] values = new float[0];
  private int at;

  public FeatureRow moveTo(float[] matrix, int offset) {
    values = matrix;
    at = offset;
    return this;
  }

  public int position() {
    return at;
  }

  public void put(float value) {
    values[at++] = value;
  }

  public void put(boolean value) {
    values[at++] = value ? 1 : 0;
  }

  public void put(float[] source, int from, int count) {
    System.arraycopy(source, from, values, at, count);
    at += count;
  }

  void putScaled(float[] source, int from, int count, float factor) {
    Kernels.scale(source, from, factor, values, at, count);
    at += count;
  }

  /** Appends log(1 + count). */
  public void putLog(int count) {
    values[at++] = count < LOGS.length ? LOGS[count] : (float) StrictMath.log1p(count);
  }

  /** Replaces each of the last {@code count} features with log(1 + it). */
  void logLast(int count) {
    Kernels.log1p(values, at - count, count);
  }

  void putZeros(int count) {
    Arrays.fill(values, at, at + count, 0);
    at += count;
  }
}
