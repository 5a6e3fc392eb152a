package dev.kith.models;

import static dev.kith.models.Casm.EMBEDDING;

import dev.kith.models.kernel.Kernels;
import java.util.Arrays;

/**
 * The vectors of the tokens met since the weights last changed, each in a <em>slot</em>. A batch
 * has far fewer tokens than events, so whatever is linear in a token's vector is computed once for
 * the slot, by a {@link Projection}.
 */
abstract sealed class TokenVectors permits AmountVectors, DateVectors {
  final Layer table;
  final float[] weights;
  final float[] vectors;

  private final int[][] bags;
  private final int[] slotOfToken;
  private final int[] tokenOfSlot;
  private final Gradients dVectors;
  private final Gradients dProjected;
  private int slots;

  TokenVectors(Casm.Tokens tokens, Layer table, float[] weights) {
    this.table = table;
    this.weights = weights;
    bags =
        tokens.bags().stream()
            .map(bag -> bag.stream().mapToInt(table::weightOffset).toArray())
            .toArray(int[][]::new);
    slotOfToken = new int[bags.length];
    Arrays.fill(slotOfToken, -1);
    tokenOfSlot = new int[bags.length];
    vectors = new float[bags.length * EMBEDDING];
    dVectors = new Gradients(vectors.length);
    dProjected = new Gradients(vectors.length);
  }

  /** Writes the vector of a slot, from the rows at these offsets of the weights. */
  abstract void compute(int slot, int[] bag, Dropout dropout);

  /** Adds to the gradient of the weights what comes through one slot. */
  abstract void backward(int slot, int[] bag, float[] dVectors, float[] gradient);

  void forget() {
    for (int slot = 0; slot < slots; slot++) {
      slotOfToken[tokenOfSlot[slot]] = -1;
    }
    slots = 0;
  }

  int slot(int token, Dropout dropout) {
    if (slotOfToken[token] < 0) {
      slotOfToken[token] = slots;
      tokenOfSlot[slots] = token;
      compute(slots++, bags[token], dropout);
    }
    return slotOfToken[token];
  }

  void clearGradients() {
    Arrays.fill(dVectors.get(), 0, slots * EMBEDDING, 0);
  }

  /** Writes the gradient of the table, once every projection has been taken back. */
  void backward(float[] gradient) {
    Arrays.fill(gradient, table.offset(), table.end(), 0);
    for (int slot = 0; slot < slots; slot++) {
      backward(slot, bags[tokenOfSlot[slot]], dVectors.get(), gradient);
    }
  }

  /** A layer applied to every slot. */
  final class Projection {
    final float[] output;
    final int width;
    private final Affine affine;
    private final Gradients dOutput;

    Projection(Layer layer) {
      affine = new Affine(layer, weights, bags.length);
      output = affine.output;
      width = affine.width;
      dOutput = new Gradients(output.length);
    }

    void forget() {
      affine.input.reset(vectors, 0);
    }

    /** Computes the slots that are new. */
    void catchUp() {
      int done = affine.input.rowCount();
      affine.input.addRows(done * EMBEDDING, EMBEDDING, slots - done);
      affine.forward(done);
    }

    /** Zeros, for the caller to add the gradient of the output to before {@link #backward}. */
    float[] newGradient() {
      Arrays.fill(dOutput.get(), 0, slots * width, 0);
      return dOutput.get();
    }

    void backward(float[] gradient) {
      affine.weightGradient(dOutput.get(), gradient);
      affine.inputGradient(dOutput.get(), dProjected.get());
      Kernels.add(dProjected.get(), 0, dVectors.get(), 0, slots * EMBEDDING);
    }
  }
}
