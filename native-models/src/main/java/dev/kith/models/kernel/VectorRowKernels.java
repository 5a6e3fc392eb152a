package dev.kith.models.kernel;

import static dev.kith.models.kernel.VectorKernels.FLOATS;
import static dev.kith.models.kernel.VectorKernels.LANES;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/** The vector half of {@link RowKernels}. */
final class VectorRowKernels {
  private static final int LIMIT_BITS = Float.floatToRawIntBits(RowKernels.TANH_LIMIT);

  private VectorRowKernels() {}

  static void addScaled(float[] x, int xAt, float factor, float[] sum, int sumAt, int n) {
    FloatVector times = broadcast(FLOATS, factor);
    for (int i = 0; i < n; i += LANES) {
      fromArray(FLOATS, x, xAt + i)
          .fma(times, fromArray(FLOATS, sum, sumAt + i))
          .intoArray(sum, sumAt + i);
    }
  }

  static void multiply(float[] x, int xAt, float[] y, int yAt, float[] out, int outAt, int n) {
    for (int i = 0; i < n; i += LANES) {
      fromArray(FLOATS, x, xAt + i).mul(fromArray(FLOATS, y, yAt + i)).intoArray(out, outAt + i);
    }
  }

  static void dotByLane(float[] x, int xAt, float[] y, int yAt, int n, float[] lanes) {
    for (int lane = 0; lane < Kernels.BLOCK; lane += LANES) {
      FloatVector sum = FloatVector.zero(FLOATS);
      for (int i = lane; i < n; i += Kernels.BLOCK) {
        sum = fromArray(FLOATS, x, xAt + i).fma(fromArray(FLOATS, y, yAt + i), sum);
      }
      sum.intoArray(lanes, lane);
    }
  }

  static void squash(float[] x, int xAt, float s, float[] out, int outAt, int n) {
    FloatVector scale = broadcast(FLOATS, s);
    FloatVector shift = broadcast(FLOATS, 1 - s);
    FloatVector one = broadcast(FLOATS, 1f);
    FloatVector n1 = broadcast(FLOATS, RowKernels.N1), d1 = broadcast(FLOATS, RowKernels.D1);
    FloatVector n2 = broadcast(FLOATS, RowKernels.N2), d2 = broadcast(FLOATS, RowKernels.D2);
    FloatVector n3 = broadcast(FLOATS, RowKernels.N3), d3 = broadcast(FLOATS, RowKernels.D3);
    FloatVector n4 = broadcast(FLOATS, RowKernels.N4), d4 = broadcast(FLOATS, RowKernels.D4);
    for (int i = 0; i < n; i += LANES) {
      // Clamped as integers, since the minimum of floats takes six instructions.
      IntVector bits = fromArray(FLOATS, x, xAt + i).mul(scale).reinterpretAsInts();
      IntVector size = bits.and(Integer.MAX_VALUE).min(LIMIT_BITS);
      FloatVector v = bits.and(Integer.MIN_VALUE).or(size).reinterpretAsFloats();
      FloatVector q = v.mul(v);
      FloatVector above = n4.fma(q, n3).fma(q, n2).fma(q, n1).fma(q, one);
      FloatVector below = d4.fma(q, d3).fma(q, d2).fma(q, d1).fma(q, one);
      v.mul(above).div(below).fma(scale, shift).intoArray(out, outAt + i);
    }
  }

  static void cell(float[] gates, int at, float[] cells, int before, int now, int n) {
    for (int i = 0; i < n; i += LANES) {
      FloatVector added =
          fromArray(FLOATS, gates, at + i).mul(fromArray(FLOATS, gates, at + 3 * n + i));
      fromArray(FLOATS, gates, at + n + i)
          .fma(fromArray(FLOATS, cells, before + i), added)
          .intoArray(cells, now + i);
    }
  }

  static void cellBackward(
      float[] gates,
      int at,
      float[] cells,
      int before,
      float[] squashed,
      int now,
      float[] dHidden,
      float[] dCell,
      int row,
      int n) {
    FloatVector one = broadcast(FLOATS, 1f);
    for (int i = 0; i < n; i += LANES) {
      FloatVector input = fromArray(FLOATS, gates, at + i);
      FloatVector forget = fromArray(FLOATS, gates, at + n + i);
      FloatVector output = fromArray(FLOATS, gates, at + 2 * n + i);
      FloatVector candidate = fromArray(FLOATS, gates, at + 3 * n + i);
      FloatVector t = fromArray(FLOATS, squashed, now + i);
      FloatVector shown = fromArray(FLOATS, dHidden, row + i).mul(output);
      FloatVector d = shown.fma(one.sub(t.mul(t)), fromArray(FLOATS, dCell, row + i));
      FloatVector added = d.mul(input);
      FloatVector kept = d.mul(forget);
      added.mul(candidate).mul(one.sub(input)).intoArray(gates, at + i);
      kept.mul(fromArray(FLOATS, cells, before + i))
          .mul(one.sub(forget))
          .intoArray(gates, at + n + i);
      shown.mul(t).mul(one.sub(output)).intoArray(gates, at + 2 * n + i);
      added.mul(one.sub(candidate.mul(candidate))).intoArray(gates, at + 3 * n + i);
      kept.intoArray(dCell, row + i);
    }
  }
}
