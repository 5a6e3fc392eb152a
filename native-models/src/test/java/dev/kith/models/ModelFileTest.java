package dev.kith.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.kith.models.ModelFileException.Problem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFileTest {
  private static final ModelFile SMALL =
      new ModelFile(Map.of("edge", Network.random(Mlp.logistic(3, 2), 1)), Map.of("k", "v"));

  private static byte[] bytes(ModelFile model) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    model.write(out);
    return out.toByteArray();
  }

  private static ModelFileException refusal(byte[] file) {
    return assertThrows(
        ModelFileException.class, () -> ModelFile.read(new ByteArrayInputStream(file)));
  }

  @Test
  void trainedNetworksComeBackBitForBit(@TempDir Path folder) throws IOException {
    Map<String, Network> networks =
        Map.of("cnn.0", trained(new CommCnn(9, 3, 2)), "é", trained(new Mlp(5, List.of(7, 3), 2)));
    Map<String, String> metadata = Map.of("types", "[\"家族\", \"<a>\\\"]\n", "", "");
    byte[] bytes = bytes(new ModelFile(networks, metadata));

    ModelFile read = ModelFile.read(Files.write(folder.resolve("model"), bytes));
    assertThat(read.metadata()).isEqualTo(metadata);
    assertThat(read.networks()).containsOnlyKeys(networks.keySet());
    networks.forEach((name, network) -> {
      assertThat(read.networks().get(name).architecture()).isEqualTo(network.architecture());
      assertThat(read.networks().get(name).weights).isEqualTo(network.weights);
    });
    assertThat(bytes(read)).isEqualTo(bytes);
  }

  private static Network trained(Architecture architecture) {
    Data data = new Data(architecture, 20, 1, x -> x[0] > 0 ? 1 : 0);
    return Training.fit(architecture, data, new Recipe(8, 0.01, 0.1, 0, 0, 3, 1), Runner.SERIAL);
  }

  @Test
  void isSafetensorsInTheOrderOfPyTorch() throws IOException {
    ByteBuffer file = ByteBuffer.wrap(bytes(SMALL)).order(ByteOrder.LITTLE_ENDIAN);
    byte[] json = new byte[(int) file.getLong()];
    file.get(json);
    JsonObject header = JsonParser.parseString(new String(json, UTF_8)).getAsJsonObject();
    assertThat(header.get("edge.dense1.weight").toString())
        .isEqualTo("{\"dtype\":\"F32\",\"shape\":[2,3],\"data_offsets\":[0,24]}");
    assertThat(header.get("edge.dense1.bias").toString())
        .isEqualTo("{\"dtype\":\"F32\",\"shape\":[2],\"data_offsets\":[24,32]}");
    assertThat(file.position() % 8).isZero();

    float[] w = new float[8];
    file.asFloatBuffer().get(w);
    float[] logits = new float[2];
    SMALL.networks().get("edge").scorer().logits(new float[] {0, 1, 0}, 0, 3, 1, logits, 0, 2);
    assertThat(logits).containsExactly(w[1] + w[6], w[4] + w[7]);
  }

  @Test
  void everyTruncationAndEveryFlippedBitIsRefused() throws IOException {
    byte[] whole = bytes(SMALL);
    int opening = 8 + "{\"__metadata__\":{\"kith.checksum\":\"".length();
    for (int at = 0; at < whole.length; at++) {
      assertThat(refusal(Arrays.copyOf(whole, at)).problem())
          .isEqualTo(at < opening ? Problem.NOT_A_MODEL : Problem.CORRUPT);
      for (int bit = 0; bit < 8; bit++) {
        byte[] changed = whole.clone();
        changed[at] ^= (byte) (1 << bit);
        assertThat(refusal(changed).problem())
            .isEqualTo(at >= 8 && at < opening ? Problem.NOT_A_MODEL : Problem.CORRUPT);
      }
    }
    assertThat(refusal(Arrays.copyOf(whole, whole.length + 1))).hasMessageContaining("checksum");
    assertThat(refusal("source,target\n1,2\n".repeat(9).getBytes(UTF_8)))
        .hasMessage("not a Kith model");
  }

  /** The small model with an edit in its header, and a checksum that matches. */
  private static byte[] resealed(String from, String to) throws IOException {
    Envelope envelope = Envelope.open(new ByteArrayInputStream(bytes(SMALL)));
    assertThat(envelope.header()).contains(from);
    return new Envelope(envelope.header().replace(from, to), envelope.data()).seal();
  }

  @Test
  void aNewerFormatSaysSo() throws IOException {
    ModelFileException refusal = refusal(resealed("format\":\"1", "format\":\"2"));
    assertThat(refusal.problem()).isEqualTo(Problem.TOO_NEW);
    assertThat(refusal).hasMessageContaining("format 2").hasMessageContaining("up to 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mlp 3 2      | mlp 2147483647 2147483647
          mlp 3 2      | mlp 1000000 2
          mlp 3 2      | mlp 2 2
          mlp 3 2      | mlp -3 2
          mlp 3 2      | mlp
          mlp 3 2      | commcnn 99999 99999 2
          mlp 3 2      | lstm 3 2
          kith.format  | other
          kith.network | other
          dense1.bias  | other
          F32          | F16
          [0,24]       | [0,9999999999]
          "k":"v"      | "k":{}
          "k":"v"      | "k":null
          }}           | }
          """)
  void aWrongHeaderIsRefusedEvenWithARightChecksum(String from, String to) throws IOException {
    assertThat(refusal(resealed(from, to)).problem()).isEqualTo(Problem.CORRUPT);
  }

  @Test
  void theFilesOwnKeysAreReserved() {
    assertThatThrownBy(() -> new ModelFile(Map.of(), Map.of("kith.format", "9")))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
