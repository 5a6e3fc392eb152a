package dev.kith.bench;

import dev.kith.models.Architecture;
import dev.kith.models.Examples;
import dev.kith.models.ModelFile;
import dev.kith.models.Network;
import dev.kith.models.Recipe;
import dev.kith.models.Runner;
import dev.kith.models.Training;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;

/** Rows of floats with made-up classes, which is all that timing a network needs. */
final class Rows implements Examples {
  static final int CLASSES = 4;

  final float[] values;
  final int width;
  private final int[] classes;

  Rows(float[] values, int width) {
    this.values = values;
    this.width = width;
    classes = new int[values.length / width];
    // Something to learn: how the first three values compare.
    Arrays.setAll(
        classes,
        i ->
            (values[i * width] > values[i * width + 1] ? 2 : 0)
                + (values[i * width + 1] > values[i * width + 2] ? 1 : 0));
  }

  static float[] random(int count) {
    SplittableRandom random = new SplittableRandom(1);
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextFloat();
    }
    return values;
  }

  /** Community matrices: half have one member, a fifth are full, and the rest lie between. */
  static Rows padded(int count, int rows, int columns) {
    SplittableRandom random = new SplittableRandom(2);
    int width = rows * columns;
    float[] values = random(count * width);
    for (int i = 0; i < count; i++) {
      int kind = random.nextInt(10);
      int members = kind < 5 ? 1 : kind < 7 ? rows : random.nextInt(2, rows);
      Arrays.fill(values, i * width + members * columns, (i + 1) * width, 0);
    }
    return new Rows(values, width);
  }

  /** Trains a network on these rows, and leaves it, the rows and its logits for a peer to check. */
  void export(Architecture shape, Path folder) throws IOException {
    Network network =
        Training.fit(shape, this, new Recipe(64, 3e-3, 0, 0, 0, 300, 1), Runner.SERIAL);
    float[] logits = new float[size() * CLASSES];
    network.scorer().logits(values, 0, width, size(), logits, 0, CLASSES);
    try (OutputStream out = Files.newOutputStream(folder.resolve("model.safetensors"))) {
      new ModelFile(Map.of("sample", network), Map.of()).write(out);
    }
    write(values, folder.resolve("inputs.f32"));
    write(logits, folder.resolve("logits.f32"));
  }

  private static void write(float[] floats, Path file) throws IOException {
    ByteBuffer bytes =
        ByteBuffer.allocate(floats.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(floats);
    Files.write(file, bytes.array());
  }

  @Override
  public int size() {
    return classes.length;
  }

  @Override
  public void copyInputs(int example, float[] into, int offset) {
    System.arraycopy(values, example * width, into, offset, width);
  }

  @Override
  public int firstClass(int example) {
    return classes[example];
  }
}
