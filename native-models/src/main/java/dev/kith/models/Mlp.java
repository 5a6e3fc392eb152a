package dev.kith.models;

import java.util.List;

/**
 * Dense layers with ReLU between them. Training standardises the inputs and folds that into the
 * first layer, so the network takes raw features.
 *
 * @param hidden the widths of the hidden layers
 * @param residual whether the first {@code outputs} inputs are logits that the network corrects:
 *     they are added to its outputs, so with nothing to learn it passes them on
 */
public record Mlp(int inputs, List<Integer> hidden, int outputs, boolean residual)
    implements Architecture {
  public Mlp(int inputs, List<Integer> hidden, int outputs) {
    this(inputs, hidden, outputs, false);
  }

  public Mlp {
    if (residual && inputs < outputs) {
      throw new IllegalArgumentException("a residual network needs an input for each output");
    }
    hidden = List.copyOf(hidden);
    if (inputs < 1 || outputs < 1 || hidden.stream().anyMatch(width -> width < 1)) {
      throw new IllegalArgumentException(
          "widths must be positive: " + inputs + ", " + hidden + ", " + outputs);
    }
  }

  /** Multinomial logistic regression. */
  public static Mlp logistic(int inputs, int outputs) {
    return new Mlp(inputs, List.of(), outputs);
  }
}
