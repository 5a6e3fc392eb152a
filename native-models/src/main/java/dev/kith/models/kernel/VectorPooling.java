package dev.kith.models.kernel;

import static dev.kith.models.kernel.Kernels.BLOCK;
import static dev.kith.models.kernel.Pooling.FOR_ABOVE;
import static dev.kith.models.kernel.Pooling.FOR_BELOW;
import static dev.kith.models.kernel.Pooling.TERMS;
import static dev.kith.models.kernel.VectorKernels.FLOATS;
import static dev.kith.models.kernel.VectorKernels.LANES;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;

/**
 * The vector half of {@link Pooling}. Positive floats are ordered as their bits are, and an integer
 * maximum is one instruction where Java's float maximum is several.
 */
final class VectorPooling {
  private VectorPooling() {}

  static void all(float[] x, int offset, int cells, float[] out, int outOffset) {
    for (int i = 0; i < BLOCK; i += LANES) {
      IntVector greatest = FloatVector.zero(FLOATS).reinterpretAsInts();
      for (int at = offset + i; at < offset + cells * BLOCK; at += BLOCK) {
        greatest = greatest.max(fromArray(FLOATS, x, at).reinterpretAsInts());
      }
      greatest.reinterpretAsFloats().intoArray(out, outOffset + i);
    }
  }

  static void allBackward(
      float[] x, float[] dx, int offset, int cells, float[] out, float[] dOut, int outOffset) {
    FloatVector zero = FloatVector.zero(FLOATS);
    for (int i = 0; i < BLOCK; i += LANES) {
      FloatVector pooled = fromArray(FLOATS, out, outOffset + i);
      FloatVector pending = zero.blend(fromArray(FLOATS, dOut, outOffset + i), zero.lt(pooled));
      for (int at = offset + i; at < offset + cells * BLOCK; at += BLOCK) {
        FloatVector share = zero.blend(pending, fromArray(FLOATS, x, at).eq(pooled));
        share.intoArray(dx, at);
        pending = pending.sub(share);
      }
    }
  }

  static void windows(float[] terms, int[] rows, int cells, float[] out, int outOffset) {
    int a = rows[0] + FOR_BELOW, b = rows[1], c = rows[2] + FOR_ABOVE;
    int d = rows[3] + FOR_BELOW, e = rows[4], f = rows[5] + FOR_ABOVE;
    for (int i = 0; i < BLOCK; i += LANES) {
      for (int cell = 0; cell < cells; cell += 2) {
        int left = cell * TERMS + i;
        int right = Math.min(cell + 1, cells - 1) * TERMS + i;
        FloatVector topLeft =
            fromArray(FLOATS, terms, a + left)
                .add(fromArray(FLOATS, terms, b + left))
                .add(fromArray(FLOATS, terms, c + left));
        FloatVector topRight =
            fromArray(FLOATS, terms, a + right)
                .add(fromArray(FLOATS, terms, b + right))
                .add(fromArray(FLOATS, terms, c + right));
        FloatVector bottomLeft =
            fromArray(FLOATS, terms, d + left)
                .add(fromArray(FLOATS, terms, e + left))
                .add(fromArray(FLOATS, terms, f + left));
        FloatVector bottomRight =
            fromArray(FLOATS, terms, d + right)
                .add(fromArray(FLOATS, terms, e + right))
                .add(fromArray(FLOATS, terms, f + right));
        topLeft
            .reinterpretAsInts()
            .max(topRight.reinterpretAsInts())
            .max(bottomLeft.reinterpretAsInts())
            .max(bottomRight.reinterpretAsInts())
            .max(0)
            .reinterpretAsFloats()
            .intoArray(out, outOffset + cell / 2 * BLOCK + i);
      }
    }
  }

  static void windowsBackward(
      float[] terms, float[] dTerms, int[] rows, int cells, float[] out, float[] dOut, int offset) {
    FloatVector zero = FloatVector.zero(FLOATS);
    for (int half = 0; half < 6; half += 3) {
      int a = rows[half] + FOR_BELOW, b = rows[half + 1], c = rows[half + 2] + FOR_ABOVE;
      for (int i = 0; i < BLOCK; i += LANES) {
        for (int cell = 0; cell < cells; cell++) {
          int at = cell * TERMS + i;
          int from = offset + cell / 2 * BLOCK + i;
          FloatVector value =
              fromArray(FLOATS, terms, a + at)
                  .add(fromArray(FLOATS, terms, b + at))
                  .add(fromArray(FLOATS, terms, c + at));
          VectorMask<Float> won = value.eq(fromArray(FLOATS, out, from)).and(zero.lt(value));
          FloatVector pending = fromArray(FLOATS, dOut, from);
          FloatVector share = zero.blend(pending, won);
          pending.sub(share).intoArray(dOut, from);
          fromArray(FLOATS, dTerms, a + at).add(share).intoArray(dTerms, a + at);
          fromArray(FLOATS, dTerms, b + at).add(share).intoArray(dTerms, b + at);
          fromArray(FLOATS, dTerms, c + at).add(share).intoArray(dTerms, c + at);
        }
      }
    }
  }
}
