package dev.kith.models;

import static dev.kith.models.kernel.Kernels.BLOCK;

import dev.kith.models.kernel.Activations;
import dev.kith.models.kernel.Pooling;

/**
 * CommCNN's wide or long branch: a convolution over each whole row or column of the matrix, a 1 by
 * 1 convolution, and the maximum over those strips.
 */
final class StripBranch {
  private final Affine first;
  private final Affine second;
  private final Gradients dFirst;
  private final Gradients dSecond;
  private final int[] firstStrip;
  private int examples;

  /** The cells of a strip lie at the offsets {@code strip} from its start. */
  StripBranch(
      Layer first, Layer second, float[] weights, int[] strip, int maxStrips, int maxExamples) {
    this.first = new Affine(first, weights, maxExamples * maxStrips, strip);
    this.second = new Affine(second, weights, maxExamples * maxStrips);
    dFirst = new Gradients(this.first.output.length);
    dSecond = new Gradients(this.second.output.length);
    firstStrip = new int[maxExamples + 1];
  }

  void start(float[] inputs) {
    first.input.reset(inputs, 0);
    examples = 0;
  }

  void addExample(int offset, int stripStride, int strips) {
    first.input.addRows(offset, stripStride, strips);
    firstStrip[++examples] = first.input.rowCount();
  }

  /** Writes one cell for each example. */
  void forward(float[] out, int offset, int stride) {
    first.forward(0);
    Activations.relu(first.output, first.outputSize());
    second.input.over(first.output, 0, BLOCK, firstStrip[examples]);
    second.forward(0);
    for (int i = 0; i < examples; i++) {
      int strips = firstStrip[i + 1] - firstStrip[i];
      Pooling.all(second.output, firstStrip[i] * BLOCK, strips, out, offset + i * stride);
    }
  }

  void backward(float[] out, float[] dOut, int offset, int stride, float[] gradient) {
    float[] d = dSecond.get();
    for (int i = 0; i < examples; i++) {
      int strips = firstStrip[i + 1] - firstStrip[i];
      Pooling.allBackward(
          second.output, d, firstStrip[i] * BLOCK, strips, out, dOut, offset + i * stride);
    }
    second.weightGradient(d, gradient);
    second.inputGradient(d, dFirst.get());
    Activations.backward(first.output, dFirst.get(), first.outputSize(), 0);
    first.weightGradient(dFirst.get(), gradient);
  }
}
