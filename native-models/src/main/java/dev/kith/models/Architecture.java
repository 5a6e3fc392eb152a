package dev.kith.models;

/** The shape of a network: everything about it but its weights. */
public sealed interface Architecture permits Mlp, CommCnn, Casm {
  /** Floats in one example. */
  int inputs();

  /** The number of classes. */
  int outputs();

  /** Whether the first inputs are added to the outputs. */
  default boolean residual() {
    return false;
  }
}
