package dev.kith.models;

import static dev.kith.models.kernel.Kernels.BLOCK;
import static dev.kith.models.kernel.Pooling.TERMS;

import dev.kith.models.kernel.Kernels;
import dev.kith.models.kernel.Pooling;
import java.util.Arrays;

/**
 * A 3 by 3 convolution, ReLU and a 2 by 2 max pool over a batch of images that are mostly padding.
 *
 * <p>Each row of an image is convolved by itself with all three rows of the kernel, which makes the
 * multiply three times as wide and much more efficient; {@link Pooling} adds up the terms.
 *
 * <p>Slot 0 holds the blank: what an all-zero matrix looks like at this stage. Any other image
 * differs from it in its first few rows only, so only those are kept and convolved, and the terms
 * of the rest are the blank's. Their gradients go to the blank likewise, which takes them back
 * through the network once for the whole batch.
 */
final class SquareStage {
  private static final int PATCHES_AT_ONCE = 48;

  /** A row of zeros, then the rows of each slot in turn, with a cell of zeros between rows. */
  final float[] images;

  final Gradients dImages;

  private final int height;
  private final int width;
  private final int channels;
  private final int biasOffset;
  private final Affine convolution;
  private final Gradients dTerms;
  private final Gradients dPatches;
  private final int[] firstRow;
  private final int[] windowRows = new int[6];

  SquareStage(Layer layer, float[] weights, int height, int width, int slots) {
    this.height = height;
    this.width = width;
    channels = layer.rows() / 3;
    biasOffset = layer.biasOffset();
    int rows = 1 + slots * height;
    images = new float[rowStart(rows)];
    dImages = new Gradients(images.length);
    convolution = new Affine(layer, weights, rows * width);
    for (int row = 0; row < rows; row++) {
      convolution.input.addRows(rowStart(row) - channels, channels, width);
    }
    dTerms = new Gradients(convolution.output.length);
    dPatches = new Gradients(PATCHES_AT_ONCE * Kernels.pad(layer.rows()));
    firstRow = new int[slots + 1];
    firstRow[0] = 1;
  }

  /** Where the weights of PyTorch's input (channel, kernel row, kernel column) lie. */
  static int place(int input, int channels) {
    int term =
        switch (input % 9 / 3) {
          case 0 -> Pooling.FOR_BELOW;
          case 1 -> 0;
          default -> Pooling.FOR_ABOVE;
        };
    return (input % 3 * channels + input / 9) * TERMS + term;
  }

  int pooledHeight() {
    return (height + 1) / 2;
  }

  int pooledWidth() {
    return (width + 1) / 2;
  }

  /** Gives the next slot room for the leading rows in which it may differ from the blank. */
  void setOwnRows(int slot, int rows) {
    firstRow[slot + 1] = firstRow[slot] + rows;
  }

  int ownRows(int slot) {
    return firstRow[slot + 1] - firstRow[slot];
  }

  /** How many leading rows of the pooled output may differ from the blank's. */
  int ownPooledRows(int slot) {
    return ownRows(slot) == 0 ? 0 : Math.min(pooledHeight(), ownRows(slot) / 2 + 1);
  }

  /** Where one of a slot's own rows starts in {@link #images}. */
  int imageRow(int slot, int row) {
    return rowStart(firstRow[slot] + row);
  }

  private int rowStart(int row) {
    return (row * (width + 1) + 1) * channels;
  }

  /** Convolves the images of some slots; those before them keep their terms. */
  void convolve(int fromSlot, int toSlot) {
    convolution.input.reset(images, firstRow[toSlot] * width);
    convolution.forward(firstRow[fromSlot] * width);
  }

  /** Writes one row of a slot's pooled output. */
  void pool(int slot, int row, float[] pooled, int offset) {
    findWindowRows(slot, row);
    Pooling.windows(convolution.output, windowRows, width, pooled, offset);
  }

  /** A window that overhangs the image repeats its last row. */
  private void findWindowRows(int slot, int pooledRow) {
    int top = 2 * pooledRow;
    int bottom = Math.min(top + 1, height - 1);
    for (int i = 0; i < 3; i++) {
      windowRows[i] = termRow(slot, top - 1 + i);
      windowRows[3 + i] = termRow(slot, bottom - 1 + i);
    }
  }

  private int termRow(int slot, int row) {
    int first = firstRow[row < ownRows(slot) ? slot : 0];
    return row < 0 || row == height ? 0 : (first + row) * width * TERMS;
  }

  void startBackward() {
    Arrays.fill(dTerms.get(), 0, convolution.outputSize(), 0);
  }

  /** Takes the gradient of one row that {@link #pool} wrote. */
  void unpool(int slot, int row, float[] pooled, float[] dPooled, int offset) {
    findWindowRows(slot, row);
    Pooling.windowsBackward(
        convolution.output, dTerms.get(), windowRows, width, pooled, dPooled, offset);
  }

  void weightGradient(float[] gradient) {
    convolution.weightGradient(dTerms.get(), gradient);
    // Only a row's own term has a bias.
    Arrays.fill(gradient, biasOffset + BLOCK, biasOffset + TERMS, 0);
  }

  /** Writes the gradients of all slots' own rows to {@link #dImages}. */
  void imageGradient(int slots) {
    float[] d = dImages.get();
    Arrays.fill(d, 0, rowStart(firstRow[slots]), 0);
    convolution.transposeWeights();
    float[] patches = dPatches.get();
    int span = 3 * channels;
    int end = firstRow[slots] * width;
    for (int first = width; first < end; first += PATCHES_AT_ONCE) {
      int count = Math.min(PATCHES_AT_ONCE, end - first);
      convolution.inputGradient(dTerms.get(), first, count, patches);
      for (int i = 0; i < count; i++) {
        Kernels.add(patches, i * Kernels.pad(span), d, convolution.input.row(first + i), span);
      }
    }
  }
}
