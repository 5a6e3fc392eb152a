package dev.kith.models.kernel;

import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The vector half of {@link Kernels}. A method that returns a count leaves the rest to it. */
final class VectorKernels {
  static final VectorSpecies<Float> FLOATS =
      VectorSpecies.of(float.class, VectorShape.forBitSize(Simd.bits()));
  static final int LANES = FLOATS.length();

  private VectorKernels() {}

  static void sumRows(
      float[] matrix, int width, int[] rows, int from, int to, float[] out, int outOffset) {
    int column = 0;
    for (; column + 2 * LANES <= width; column += 2 * LANES) {
      FloatVector left = FloatVector.zero(FLOATS);
      FloatVector right = left;
      for (int i = from; i < to; i++) {
        int at = rows[i] * width + column;
        left = left.add(fromArray(FLOATS, matrix, at));
        right = right.add(fromArray(FLOATS, matrix, at + LANES));
      }
      left.intoArray(out, outOffset + column);
      right.intoArray(out, outOffset + column + LANES);
    }
    if (column < width) {
      FloatVector sum = FloatVector.zero(FLOATS);
      for (int i = from; i < to; i++) {
        sum = sum.add(fromArray(FLOATS, matrix, rows[i] * width + column));
      }
      sum.intoArray(out, outOffset + column);
    }
  }

  static int add(float[] x, int xOffset, float[] sum, int sumOffset, int n) {
    int i = 0;
    for (; i <= n - LANES; i += LANES) {
      fromArray(FLOATS, sum, sumOffset + i)
          .add(fromArray(FLOATS, x, xOffset + i))
          .intoArray(sum, sumOffset + i);
    }
    return i;
  }

  static int addProducts(
      float[] x, int xOffset, float[] y, int yOffset, float[] sum, int sumOffset, int n) {
    int i = 0;
    for (; i <= n - LANES; i += LANES) {
      fromArray(FLOATS, x, xOffset + i)
          .mul(fromArray(FLOATS, y, yOffset + i))
          .add(fromArray(FLOATS, sum, sumOffset + i))
          .intoArray(sum, sumOffset + i);
    }
    return i;
  }

  static int scale(float[] x, int xOffset, float factor, float[] out, int outOffset, int n) {
    int i = 0;
    for (; i <= n - LANES; i += LANES) {
      fromArray(FLOATS, x, xOffset + i).mul(factor).intoArray(out, outOffset + i);
    }
    // Most calls are for a few floats. Masks are cheap with 512 bits, and inside both arrays.
    if (LANES == Kernels.BLOCK
        && xOffset + i <= x.length - LANES
        && outOffset + i <= out.length - LANES) {
      fromArray(FLOATS, x, xOffset + i)
          .mul(factor)
          .intoArray(out, outOffset + i, VectorMask.fromLong(FLOATS, (1L << (n - i)) - 1));
      return n;
    }
    return i;
  }

  /** The steps of {@link Kernels#log1p(float)}, lane by lane. */
  static int log1p(float[] values, int offset, int n) {
    int i = 0;
    for (; i <= n - LANES; i += LANES) {
      FloatVector x = fromArray(FLOATS, values, offset + i);
      IntVector exponent =
          x.add(1).reinterpretAsInts().sub(Kernels.SQRT_HALF_BITS).and(Kernels.EXPONENT_MASK);
      FloatVector shrink = exponent.neg().add(Kernels.ONE_BITS).reinterpretAsFloats();
      FloatVector f = x.mul(shrink).add(shrink.sub(1));
      FloatVector s = f.div(f.add(2));
      FloatVector square = s.mul(s);
      // A small integer in the low bits of 2^23 is that integer plus 2^23.
      FloatVector e =
          exponent.lanewise(VectorOperators.ASHR, 23).or(0x4b000000).reinterpretAsFloats();
      FloatVector series = square.mul(0.409f).add(0.6666f).mul(square).add(2).mul(s);
      series.add(e.sub(0x1p23f).mul(Kernels.LN_2)).intoArray(values, offset + i);
    }
    return i;
  }
}
