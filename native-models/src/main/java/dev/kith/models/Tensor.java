package dev.kith.models;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The weights or biases of a layer as a file holds them: unpadded, in PyTorch's order. */
record Tensor(Layer layer, boolean bias) {
  static List<Tensor> of(Layout layout) {
    List<Tensor> tensors = new ArrayList<>();
    for (Layer layer : layout.layers()) {
      tensors.add(new Tensor(layer, false));
      tensors.add(new Tensor(layer, true));
    }
    return tensors;
  }

  String name(String network) {
    return network + "." + layer.name() + (bias ? ".bias" : ".weight");
  }

  int bytes() {
    return Float.BYTES * layer.outputs() * inputs();
  }

  /** Its entry in a safetensors header, if its data starts at {@code offset}. */
  JsonObject entry(int offset) {
    JsonArray shape = new JsonArray();
    shape.add(layer.outputs());
    if (!bias) {
      layer.inputShape().forEach(shape::add);
    }
    JsonArray offsets = new JsonArray();
    offsets.add(offset);
    offsets.add(offset + bytes());
    JsonObject entry = new JsonObject();
    entry.addProperty("dtype", "F32");
    entry.add("shape", shape);
    entry.add("data_offsets", offsets);
    return entry;
  }

  void write(float[] weights, ByteBuffer data) {
    for (int output = 0, inputs = inputs(); output < layer.outputs(); output++) {
      for (int input = 0; input < inputs; input++) {
        data.putFloat(weights[row(input) + output]);
      }
    }
  }

  void read(ByteBuffer data, float[] weights) throws ModelFileException {
    for (int output = 0, inputs = inputs(); output < layer.outputs(); output++) {
      for (int input = 0; input < inputs; input++) {
        float weight = data.getFloat();
        if (!Float.isFinite(weight)) {
          throw ModelFileException.corrupt("a weight is not a finite number");
        }
        weights[row(input) + output] = weight;
      }
    }
  }

  private int inputs() {
    return bias ? 1 : layer.inputs();
  }

  private int row(int input) {
    return bias ? layer.biasOffset() : layer.weightOffset(input);
  }
}
