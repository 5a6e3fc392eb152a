package dev.kith;

import dev.kith.api.ModelInfo;
import dev.kith.types.TypeModel;

/**
 * A trained model of types. It holds no labels and no ids, applies to any graph with the same
 * columns, and is immutable.
 */
public final class Model implements SavedModel {
  final TypeModel types;

  Model(TypeModel types) {
    this.types = types;
  }

  public ModelInfo info() {
    return types.info();
  }
}
