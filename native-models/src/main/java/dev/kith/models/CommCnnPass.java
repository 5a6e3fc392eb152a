package dev.kith.models;

import static dev.kith.models.kernel.Kernels.BLOCK;

import dev.kith.models.kernel.Gather;
import java.util.Arrays;
import java.util.List;

/** Runs a {@link CommCnn}. Example i takes slot i + 1 of each {@link SquareStage}. */
final class CommCnnPass implements Pass {
  private static final int STAGES = 3;

  private final int height;
  private final int width;
  private final SquareStage[] stages = new SquareStage[STAGES];
  private final StripBranch wide;
  private final StripBranch tall;
  private final DensePass head;
  private final float[] blank;

  /** For each example, the square branch's cells, then one of the wide and one of the long. */
  private final float[] joined;

  private final Gradients dJoined;
  private final int joinedWidth;
  private int slots;

  CommCnnPass(CommCnn shape, List<Layer> layers, float[] weights, int maxRows) {
    height = shape.rows();
    width = shape.columns();
    for (int i = 0, rows = height, columns = width; i < STAGES; i++) {
      stages[i] = new SquareStage(layers.get(i), weights, rows, columns, maxRows + 1);
      rows = stages[i].pooledHeight();
      columns = stages[i].pooledWidth();
    }
    int[] row = Gather.strided(width, 1);
    int[] column = Gather.strided(height, width);
    wide = new StripBranch(layers.get(3), layers.get(4), weights, row, height, maxRows);
    tall = new StripBranch(layers.get(5), layers.get(6), weights, column, width, maxRows);
    head = new DensePass(layers.subList(7, 9), weights, maxRows);
    blank = new float[shape.inputs()];
    joinedWidth = layers.get(7).inputs();
    joined = new float[maxRows * joinedWidth];
    dJoined = new Gradients(joined.length);
  }

  @Override
  public void weightsChanged() {
    stages[0].setOwnRows(0, height);
    convolve(0, 1);
  }

  @Override
  public float[] forward(float[] inputs, int offset, int stride, int rows, Dropout dropout) {
    slots = rows + 1;
    wide.start(inputs);
    tall.start(inputs);
    for (int i = 0; i < rows; i++) {
      load(inputs, offset + i * stride, i + 1);
    }
    convolve(1, slots);
    SquareStage last = stages[STAGES - 1];
    for (int slot = 1; slot < slots; slot++) {
      for (int row = 0; row < last.pooledHeight(); row++) {
        last.pool(slot, row, joined, joinedRow(slot, row));
      }
    }
    wide.forward(joined, joinedWidth - 2 * BLOCK, joinedWidth);
    tall.forward(joined, joinedWidth - BLOCK, joinedWidth);
    return head.forward(joined, 0, joinedWidth, rows, dropout);
  }

  private void load(float[] inputs, int offset, int slot) {
    int members = members(inputs, offset);
    SquareStage first = stages[0];
    first.setOwnRows(slot, members);
    for (int row = 0; row < first.ownRows(slot); row++) {
      System.arraycopy(
          inputs, offset + row * width, first.images, first.imageRow(slot, row), width);
    }
    // Under a maximum, one row of padding stands for them all.
    wide.addExample(offset, width, Math.min(height, members + 1));
    tall.addExample(offset, 1, width);
  }

  /** The number of rows before the padding. */
  private int members(float[] inputs, int offset) {
    int end = offset + blank.length;
    int rows = 0;
    for (int from = offset; ; from = offset + rows * width) {
      int zeros = Arrays.mismatch(inputs, from, end, blank, 0, end - from);
      if (zeros < 0) {
        return rows;
      }
      rows += zeros < width ? 1 : zeros / width + 1;
    }
  }

  private void convolve(int fromSlot, int toSlot) {
    stages[0].convolve(fromSlot, toSlot);
    for (int i = 1; i < STAGES; i++) {
      SquareStage below = stages[i - 1];
      SquareStage stage = stages[i];
      for (int slot = fromSlot; slot < toSlot; slot++) {
        stage.setOwnRows(slot, below.ownPooledRows(slot));
        for (int row = 0; row < stage.ownRows(slot); row++) {
          below.pool(slot, row, stage.images, stage.imageRow(slot, row));
        }
      }
      stage.convolve(fromSlot, toSlot);
    }
  }

  private int joinedRow(int slot, int row) {
    return (slot - 1) * joinedWidth + row * stages[STAGES - 1].pooledWidth() * BLOCK;
  }

  @Override
  public void backward(float[] dLogits, float[] gradient) {
    float[] d = dJoined.get();
    head.backward(dLogits, gradient, d);
    wide.backward(joined, d, joinedWidth - 2 * BLOCK, joinedWidth, gradient);
    tall.backward(joined, d, joinedWidth - BLOCK, joinedWidth, gradient);
    SquareStage last = stages[STAGES - 1];
    last.startBackward();
    for (int slot = 1; slot < slots; slot++) {
      for (int row = 0; row < last.pooledHeight(); row++) {
        last.unpool(slot, row, joined, d, joinedRow(slot, row));
      }
    }
    for (int i = STAGES - 1; i > 0; i--) {
      SquareStage below = stages[i - 1];
      SquareStage stage = stages[i];
      stage.weightGradient(gradient);
      stage.imageGradient(slots);
      below.startBackward();
      for (int slot = 0; slot < slots; slot++) {
        for (int row = 0; row < stage.ownRows(slot); row++) {
          below.unpool(slot, row, stage.images, stage.dImages.get(), stage.imageRow(slot, row));
        }
      }
    }
    stages[0].weightGradient(gradient);
  }
}
