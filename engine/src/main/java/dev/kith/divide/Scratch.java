package dev.kith.divide;

import java.util.Arrays;

/**
 * Grows a worker's arrays, whose contents need not survive, so that warm work allocates nothing.
 */
public final class Scratch {
  private Scratch() {}

  public static int[] fit(int[] array, int length) {
    return array.length >= length ? array : new int[roomFor(length)];
  }

  public static byte[] fit(byte[] array, int length) {
    return array.length >= length ? array : new byte[roomFor(length)];
  }

  public static long[] fit(long[] array, int length) {
    return array.length >= length ? array : new long[roomFor(length)];
  }

  static short[] fit(short[] array, int length) {
    return array.length >= length ? array : new short[roomFor(length)];
  }

  public static float[] fit(float[] array, int length) {
    return array.length >= length ? array : new float[roomFor(length)];
  }

  static double[] fit(double[] array, int length) {
    return array.length >= length ? array : new double[roomFor(length)];
  }

  static boolean[] fit(boolean[] array, int length) {
    return array.length >= length ? array : new boolean[roomFor(length)];
  }

  /** An array that starts with this many zeros. */
  public static int[] zeros(int[] array, int length) {
    int[] result = fit(array, length);
    Arrays.fill(result, 0, length, 0);
    return result;
  }

  public static long[] zeros(long[] array, int length) {
    long[] result = fit(array, length);
    Arrays.fill(result, 0, length, 0);
    return result;
  }

  public static float[] zeros(float[] array, int length) {
    float[] result = fit(array, length);
    Arrays.fill(result, 0, length, 0);
    return result;
  }

  private static int roomFor(int length) {
    return length + Math.min(length / 4 + 16, 1 << 16);
  }
}
