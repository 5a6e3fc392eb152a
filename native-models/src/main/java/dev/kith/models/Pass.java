package dev.kith.models;

/** A worker's scratch space for taking a bounded number of rows through a network and back. */
interface Pass {
  /** Must be called before the next {@link #forward} whenever the weights have changed. */
  default void weightsChanged() {}

  /** Returns the logits in padded rows, valid until the next call. */
  float[] forward(float[] inputs, int offset, int stride, int rows, Dropout dropout);

  /** Writes the gradient of every weight, given that of the last forward pass's logits. */
  void backward(float[] dLogits, float[] gradient);
}
