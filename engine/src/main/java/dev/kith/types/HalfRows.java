package dev.kith.types;

import dev.kith.features.FeatureGroup;
import dev.kith.features.FeatureRow;

/**
 * Rows of features kept for training, at two bytes each. Threads may set different rows at once.
 */
final class HalfRows {
  private final short[] values;
  private final int width;

  HalfRows(int rows, int width) {
    this.values = new short[Math.multiplyExact(rows, width)];
    this.width = width;
  }

  int width() {
    return width;
  }

  /** One worker's way to keep what a group of features writes. */
  Keeper keeper(FeatureGroup features) {
    float[] written = new float[width];
    FeatureRow cursor = new FeatureRow();
    return (member, row) -> {
      features.write(member, cursor.moveTo(written, 0));
      set(row, written);
    };
  }

  interface Keeper {
    void keep(int member, int row);
  }

  void set(int row, float[] features) {
    for (int i = 0, start = row * width; i < width; i++) {
      values[start + i] = Float.floatToFloat16(features[i]);
    }
  }

  float get(int row, int column) {
    return Float.float16ToFloat(values[row * width + column]);
  }

  void copy(int row, float[] into, int offset) {
    for (int i = 0, start = row * width; i < width; i++) {
      into[offset + i] = Float.float16ToFloat(values[start + i]);
    }
  }
}
