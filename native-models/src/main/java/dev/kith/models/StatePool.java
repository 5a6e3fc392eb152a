package dev.kith.models;

/**
 * Turns the states of each sequence into one vector. It works on the rows that the head reads: the
 * people's features come first in each, and the pooled vector lies at a fixed place.
 */
sealed interface StatePool permits AttentionPool, PlainPool, ConvolutionPool {
  /** Where the pooled vector of each example lies among the head's inputs. */
  record Place(int offset, int stride) {
    int of(int row) {
      return offset + row * stride;
    }
  }

  /** The pooled vectors are zero before this, and stay so for a sequence without events. */
  void forward(float[] states, float[] joined);

  /** Writes the gradient of the states and of its own weights. */
  void backward(float[] states, float[] dJoined, float[] dStates, float[] gradient);
}
