package dev.kith.models;

/** The gradient of an array of activations, allocated on first use because scoring has none. */
final class Gradients {
  private final int size;
  private float[] values = {};

  Gradients(int size) {
    this.size = size;
  }

  float[] get() {
    if (values.length != size) {
      values = new float[size];
    }
    return values;
  }
}
