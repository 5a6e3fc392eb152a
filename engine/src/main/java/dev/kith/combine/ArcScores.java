package dev.kith.combine;

import dev.kith.models.Softmax;

/**
 * An arc's scores as they are stored: minus the log-probability of each class, in one byte. An
 * edge's scores are the sums of its two arcs', so they cannot depend on which end comes first.
 */
public final class ArcScores {
  private static final int STEPS_PER_NAT = 16;
  private static final int MOST = 255;

  /** The number of values that an edge's score can take. */
  static final int EDGE_LEVELS = 2 * MOST + 1;

  private static final float[] PROBABILITIES = new float[MOST + 1];

  static {
    for (int score = 0; score <= MOST; score++) {
      PROBABILITIES[score] = (float) StrictMath.exp(-nats(score));
    }
  }

  private ArcScores() {}

  /** Minus the log-probability that one byte stands for. */
  public static float nats(int score) {
    return (float) score / STEPS_PER_NAT;
  }

  public static float probability(int score) {
    return PROBABILITIES[score];
  }

  /** Quantises one arc's logits. */
  public static void quantise(float[] logits, int offset, int classes, byte[] scores, int at) {
    float total = Softmax.logSumExp(logits, offset, classes);
    for (int c = 0; c < classes; c++) {
      scores[at + c] =
          (byte) Math.min(MOST, (int) (0.5f + STEPS_PER_NAT * (total - logits[offset + c])));
    }
  }

  /** An edge's scores, from a table with a row for each of its arcs at {@code 2 * edge}. */
  public static int[] sum(byte[] scores, int edge, int[] sums) {
    int first = 2 * edge * sums.length;
    for (int c = 0; c < sums.length; c++) {
      sums[c] =
          Byte.toUnsignedInt(scores[first + c])
              + Byte.toUnsignedInt(scores[first + sums.length + c]);
    }
    return sums;
  }

  /** The mean log-probability that an edge's score stands for. */
  static double logProbability(int edgeScore) {
    return -edgeScore / (2.0 * STEPS_PER_NAT);
  }
}
