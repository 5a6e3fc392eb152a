package dev.kith.models;

import dev.kith.models.kernel.Activations;
import dev.kith.models.kernel.Kernels;
import java.util.Arrays;

/** A convolution over each state and its two neighbours, ReLU, and the maximum over the steps. */
final class ConvolutionPool implements StatePool {
  static final int SPAN = 3;

  private final Sequences sequences;
  private final int width;
  private final Affine convolution;
  private final PlainPool maximum;
  private final Gradients dOutput;

  /** The states around each event, and on the way back their gradients. */
  private final float[] windows;

  ConvolutionPool(Casm shape, Layout layout, float[] weights, Sequences sequences, Place place) {
    this.sequences = sequences;
    width = shape.stateWidth();
    convolution = new Affine(layout.layer("convolution"), weights, sequences.maxEvents());
    maximum = new PlainPool(sequences, place, convolution.width, false, true);
    dOutput = new Gradients(convolution.output.length);
    windows = new float[sequences.maxEvents() * SPAN * width];
  }

  @Override
  public void forward(float[] states, float[] joined) {
    Arrays.fill(windows, 0, sequences.events() * SPAN * width, 0);
    slide(states, false);
    convolution.input.over(windows, 0, SPAN * width, sequences.events());
    convolution.forward(0);
    Activations.relu(convolution.output, convolution.outputSize());
    maximum.forward(convolution.output, joined);
  }

  @Override
  public void backward(float[] states, float[] dJoined, float[] dStates, float[] gradient) {
    maximum.backward(convolution.output, dJoined, dOutput.get(), gradient);
    Activations.backward(convolution.output, dOutput.get(), convolution.outputSize(), 0);
    convolution.weightGradient(dOutput.get(), gradient);
    convolution.inputGradient(dOutput.get(), windows);
    Arrays.fill(dStates, 0, sequences.events() * width, 0);
    slide(dStates, true);
  }

  /** Adds each state to the windows that hold it, or the other way round. */
  private void slide(float[] states, boolean back) {
    for (int rank = 0; rank < sequences.rows(); rank++) {
      int last = sequences.length(rank) - 1;
      for (int step = 0; step <= last; step++) {
        for (int near = Math.max(0, step - 1); near <= Math.min(last, step + 1); near++) {
          int state = sequences.event(rank, near) * width;
          int window = (sequences.event(rank, step) * SPAN + near - step + 1) * width;
          if (back) {
            Kernels.add(windows, window, states, state, width);
          } else {
            Kernels.add(states, state, windows, window, width);
          }
        }
      }
    }
  }
}
