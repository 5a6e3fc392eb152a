package dev.kith.models;

import dev.kith.models.kernel.Kernels;
import java.util.Objects;
import java.util.SplittableRandom;

/** An architecture and its weights. It never changes, and any number of threads may share it. */
public final class Network {
  final Layout layout;
  final float[] weights;

  /** Takes ownership of the weights. */
  Network(Layout layout, float[] weights) {
    this.layout = layout;
    this.weights = weights;
  }

  /** An untrained network: where a training with this seed starts. */
  public static Network random(Architecture architecture, long seed) {
    Layout layout = new Layout(architecture);
    float[] weights = new float[layout.size()];
    SplittableRandom random = new SplittableRandom(seed);
    for (Layer layer : layout.layers()) {
      int inputs = layer.inputs();
      float bound = (float) (1 / Math.sqrt(inputs));
      for (int input = 0; input <= inputs; input++) {
        int at = input < inputs ? layer.weightOffset(input) : layer.biasOffset();
        for (int output = 0; output < layer.outputs(); output++) {
          weights[at + output] = bound * (2 * random.nextFloat() - 1);
        }
      }
    }
    return new Network(layout, weights);
  }

  /** One layer without biases, and with these weights for each input. */
  public static Network linear(float[][] rows) {
    Layout layout = new Layout(Mlp.logistic(rows.length, rows[0].length));
    return new Network(layout, new float[layout.size()])
        .withRows(layout.layers().getFirst().name(), rows);
  }

  /**
   * The outputs of a {@link #linear} network when the first {@code count} of these inputs are 1 and
   * all others 0. The array that takes them is {@linkplain Kernels#pad padded}.
   */
  public void sumRows(int[] inputs, int count, float[] outputs) {
    Kernels.sumRows(weights, outputs.length, inputs, 0, count, outputs, 0);
  }

  /** A copy in which the first rows of a layer, one for each input, have these weights. */
  public Network withRows(String layerName, float[][] rows) {
    Layer layer = layout.layer(layerName);
    float[] changed = weights.clone();
    for (int row = 0; row < rows.length; row++) {
      int at = layer.weightOffset(Objects.checkIndex(row, layer.rows()));
      System.arraycopy(rows[row], 0, changed, at, layer.outputs());
    }
    return new Network(layout, changed);
  }

  /** This {@link Casm} with other date tokens, made of the rows of the same table. */
  public Network withDates(Casm.Tokens dates) {
    if (!(architecture() instanceof Casm casm) || casm.dates().rows() != dates.rows()) {
      throw new IllegalArgumentException("the dates do not fit the network");
    }
    Casm redated =
        new Casm(casm.amounts(), dates, casm.widths(), casm.design(), casm.head(), casm.outputs());
    return new Network(new Layout(redated), weights);
  }

  /**
   * How much each event of one example counts, as the mean over the heads of attention. It is empty
   * unless this is a {@link Casm} that {@linkplain Casm#attends attends}.
   */
  public float[] attention(float[] example) {
    return layout.pass(weights, 1) instanceof CasmPass pass
        ? pass.attention(example)
        : new float[0];
  }

  public Architecture architecture() {
    return layout.architecture();
  }

  /** New scratch space for one thread to run this network in. */
  public Scorer scorer() {
    return new Scorer(layout, weights);
  }
}
