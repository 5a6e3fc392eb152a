package dev.kith.models.kernel;

/**
 * ReLU and dropout over the first {@code n} floats of an array. These loops have no branch and one
 * index, so the compiler vectorises them by itself and they need no second version.
 */
public final class Activations {
  private Activations() {}

  public static void relu(float[] x, int n) {
    for (int i = 0; i < n; i++) {
      x[i] = Math.max(x[i], 0);
    }
  }

  /** Zeroes each value with probability {@code rate}, chosen by the key, and keeps the mean. */
  public static void dropout(float[] x, int n, float rate, int key) {
    int threshold = (int) (rate * 0x1p31);
    float gain = 1 / (1 - rate);
    for (int i = 0; i < n; i++) {
      int hash = (i ^ key) * 0x9e3779b1;
      hash = (hash ^ (hash >>> 15)) * 0x85ebca6b;
      hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
      int kept = (threshold - (hash >>> 1)) >>> 31;
      x[i] *= gain * kept;
    }
  }

  /** Takes a gradient back through ReLU and dropout at {@code rate}, whose output was {@code y}. */
  public static void backward(float[] y, float[] gradient, int n, float rate) {
    float gain = 1 / (1 - rate);
    for (int i = 0; i < n; i++) {
      gradient[i] *= gain * Math.signum(y[i]);
    }
  }
}
