package dev.kith.models;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResidualTest {
  private static final Mlp SHAPE = new Mlp(3, List.of(8), 2, true);

  /** The first two inputs lean to class 0 by one nat. The third alone tells the class. */
  private record Leaning(int size) implements Examples {
    @Override
    public void copyInputs(int example, float[] into, int offset) {
      System.arraycopy(new float[] {1, 0, example % 2}, 0, into, offset, 3);
    }

    @Override
    public int firstClass(int example) {
      return example % 2;
    }
  }

  private static float[] logits(int examples, float... inputs) throws IOException {
    Network trained =
        Training.fit(
            SHAPE, new Leaning(examples), new Recipe(16, 0.02, 0, 0, 0, 300, 1), Runner.SERIAL);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    new ModelFile(Map.of("n", trained), Map.of()).write(file);
    float[] logits = new float[2];
    ModelFile.read(new ByteArrayInputStream(file.toByteArray()))
        .networks()
        .get("n")
        .scorer()
        .logits(inputs, 0, 3, 1, logits, 0, 2);
    return logits;
  }

  @Test
  void withNothingToLearnItPassesItsLogitsOn() throws IOException {
    assertThat(logits(0, 0.5f, -2, 7)).containsExactly(0.5f, -2);
  }

  @Test
  void itLearnsToOverruleThem() throws IOException {
    float[] logits = logits(32, 1, 0, 1);
    assertThat(logits[1] - logits[0]).isGreaterThan(3);
  }
}
