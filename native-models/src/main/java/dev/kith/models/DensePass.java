package dev.kith.models;

import dev.kith.models.kernel.Activations;
import java.util.List;

/** Dense layers with ReLU and dropout between them: a whole {@link Mlp}, or another's head. */
final class DensePass implements Pass {
  private final Affine[] layers;
  private final Gradients[] dOutputs;
  private float dropoutRate;

  DensePass(List<Layer> layers, float[] weights, int maxRows) {
    this.layers = new Affine[layers.size()];
    dOutputs = new Gradients[layers.size()];
    for (int i = 0; i < layers.size(); i++) {
      this.layers[i] = new Affine(layers.get(i), weights, maxRows);
      dOutputs[i] = new Gradients(this.layers[i].output.length);
    }
  }

  @Override
  public float[] forward(float[] inputs, int offset, int stride, int rows, Dropout dropout) {
    dropoutRate = dropout.rate();
    layers[0].input.over(inputs, offset, stride, rows);
    layers[0].forward(0);
    for (int i = 1; i < layers.length; i++) {
      Affine below = layers[i - 1];
      Activations.relu(below.output, below.outputSize());
      dropout.apply(below.output, below.outputSize());
      layers[i].input.over(below.output, 0, below.width, rows);
      layers[i].forward(0);
    }
    return layers[layers.length - 1].output;
  }

  @Override
  public void backward(float[] dLogits, float[] gradient) {
    backToFirstLayer(dLogits, gradient);
  }

  /** Also writes the gradient of the inputs, in padded rows. */
  void backward(float[] dLogits, float[] gradient, float[] dInputs) {
    layers[0].inputGradient(backToFirstLayer(dLogits, gradient), dInputs);
  }

  private float[] backToFirstLayer(float[] dLogits, float[] gradient) {
    float[] dOutput = dLogits;
    for (int i = layers.length - 1; i > 0; i--) {
      Affine below = layers[i - 1];
      float[] dBelow = dOutputs[i - 1].get();
      layers[i].weightGradient(dOutput, gradient);
      layers[i].inputGradient(dOutput, dBelow);
      Activations.backward(below.output, dBelow, below.outputSize(), dropoutRate);
      dOutput = dBelow;
    }
    layers[0].weightGradient(dOutput, gradient);
    return dOutput;
  }
}
