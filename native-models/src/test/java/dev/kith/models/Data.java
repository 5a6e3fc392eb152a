package dev.kith.models;

import java.util.SplittableRandom;
import java.util.function.ToIntFunction;

/** Seeded examples that a test may change. */
final class Data implements Examples {
  final float[][] rows;
  final int[] first;
  final int[] end;
  final float[] weights;

  Data(Architecture architecture, int size, long seed, ToIntFunction<float[]> rule) {
    int width = architecture.inputs();
    float[] all = inputs(architecture, size, seed);
    rows = new float[size][width];
    first = new int[size];
    end = new int[size];
    weights = new float[size];
    for (int i = 0; i < size; i++) {
      System.arraycopy(all, i * width, rows[i], 0, width);
      label(i, rule.applyAsInt(rows[i]));
      weights[i] = 1;
    }
  }

  /** Gaussian rows. Matrices have any number of members, from none to all, some of them zero. */
  static float[] inputs(Architecture architecture, int size, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int width = architecture.inputs();
    float[] inputs = new float[size * width];
    for (int i = 0; i < size; i++) {
      int columns = architecture instanceof CommCnn cnn ? cnn.columns() : width;
      int members = architecture instanceof CommCnn cnn ? random.nextInt(cnn.rows() + 1) : 1;
      for (int member = 0; member < members; member++) {
        boolean silent = member > 0 && random.nextInt(8) == 0;
        for (int column = 0; column < columns && !silent; column++) {
          inputs[i * width + member * columns + column] = (float) random.nextGaussian();
        }
      }
      if (architecture instanceof Casm casm) {
        drawEvents(casm, random, inputs, i * width);
      }
    }
    return inputs;
  }

  /** Any number of events, from none to all. */
  private static void drawEvents(Casm casm, SplittableRandom random, float[] inputs, int offset) {
    inputs[offset + casm.widths().lengthAt()] = random.nextInt(casm.widths().steps() + 1);
    for (int step = 0; step < casm.widths().steps(); step++) {
      int at = offset + casm.widths().eventAt(step);
      inputs[at] = random.nextInt(casm.amounts().bags().size());
      inputs[at + 1] = random.nextInt(casm.dates().bags().size());
    }
  }

  void label(int example, int type) {
    first[example] = type;
    end[example] = type + 1;
  }

  static float[] probabilities(Scorer scorer, float[] row, int classes) {
    float[] p = new float[classes];
    scorer.logits(row, 0, row.length, 1, p, 0, classes);
    Softmax.apply(p, 0, classes);
    return p;
  }

  /** The share of examples whose class gets more than half of the probability. */
  double accuracy(Network network) {
    Scorer scorer = network.scorer();
    int right = 0;
    for (int i = 0; i < size(); i++) {
      float[] p = probabilities(scorer, rows[i], network.architecture().outputs());
      right += p[first[i]] > 0.5 ? 1 : 0;
    }
    return (double) right / size();
  }

  @Override
  public int size() {
    return rows.length;
  }

  @Override
  public void copyInputs(int example, float[] into, int offset) {
    System.arraycopy(rows[example], 0, into, offset, rows[example].length);
  }

  @Override
  public int firstClass(int example) {
    return first[example];
  }

  @Override
  public int endClass(int example) {
    return end[example];
  }

  @Override
  public float weight(int example) {
    return weights[example];
  }
}
