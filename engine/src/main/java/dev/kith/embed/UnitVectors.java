package dev.kith.embed;

/** Arithmetic on short vectors that lie in float arrays. */
public final class UnitVectors {
  private UnitVectors() {}

  public static float dot(float[] x, int xAt, float[] y, int yAt, int length) {
    float sum = 0;
    for (int i = 0; i < length; i++) {
      sum += x[xAt + i] * y[yAt + i];
    }
    return sum;
  }

  /** Zeros stay zeros. */
  public static void normalise(float[] x, int at, int length) {
    float norm = (float) Math.sqrt(dot(x, at, x, at, length));
    for (int i = 0; norm > 0 && i < length; i++) {
      x[at + i] /= norm;
    }
  }
}
