package dev.kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.kith.Kith;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Replays the commands that made the release fixtures, on the released stores and models. Tables
 * and trained weights must be identical, and JSON may only gain keys.
 */
@DisabledOnOs(OS.WINDOWS)
class ReleasedCommandsTest {
  /** JSON paths of timings, machine properties and prose, of which only the types are compared. */
  private static final Pattern VARIABLE_PATHS =
      Pattern.compile(
          "estimate\\b.*|.*\\.(seconds|cpuSeconds|version|error|phases|notes|warnings)");

  @TempDir Path directory;

  private final List<String> differences = new ArrayList<>();

  static Stream<Arguments> readCommands() throws IOException {
    return Files.readAllLines(ReleaseFixtures.DIRECTORY.resolve("commands.txt")).stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> Arguments.of((Object[]) line.split(" ", 2)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("readCommands")
  void writesTheReleasedOutput(String name, String arguments) throws IOException {
    assumeFalse(Kith.vectorStatus().startsWith("scalar"), "scalar kernels round differently");
    ReleaseFixtures.copyTo(directory);
    Path outputDirectory = Files.createDirectory(directory.resolve("out"));
    Outcome outcome =
        Outcome.of(
            directory,
            arguments + " --threads 2 --quiet --summary ./out/" + name + ".summary.json");
    assertThat(outcome.exitCode())
        .as(outcome.err())
        .isEqualTo(name.equals("failure") ? Failures.BAD_INPUT : 0);
    Files.writeString(outputDirectory.resolve(name + ".json"), outcome.out());

    List<Path> expectedFiles;
    try (Stream<Path> files = Files.list(directory.resolve("released"))) {
      expectedFiles =
          files.filter(file -> file.getFileName().toString().startsWith(name + ".")).toList();
    }
    assertThat(expectedFiles).isNotEmpty();
    for (Path expected : expectedFiles) {
      compareFiles(expected, outputDirectory.resolve(expected.getFileName()));
    }
    assertThat(differences).isEmpty();
  }

  private void compareFiles(Path expected, Path actual) throws IOException {
    String fileName = expected.getFileName().toString();
    if (fileName.endsWith(".json")) {
      compareJson(fileName, readJson(expected), readJson(actual), true);
    } else if (fileName.endsWith(".model")) {
      if (!Arrays.equals(readTensorBytes(expected), readTensorBytes(actual))) {
        differences.add(fileName + ": the tensors differ");
      }
    } else {
      assertThat(actual).usingCharset(UTF_8).hasSameTextualContentAs(expected, UTF_8);
      assertThat(actual).hasSameBinaryContentAs(expected);
    }
  }

  private JsonElement readJson(Path file) throws IOException {
    return JsonParser.parseString(Files.readString(file).replace(directory.toString(), "."));
  }

  /** Skips the safetensors header, which may gain metadata. */
  private static byte[] readTensorBytes(Path model) throws IOException {
    byte[] bytes = Files.readAllBytes(model);
    int headerLength = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt();
    return Arrays.copyOfRange(bytes, Long.BYTES + headerLength, bytes.length);
  }

  private void compareJson(
      String path, JsonElement expected, JsonElement actual, boolean isParentStable) {
    boolean isStable = isParentStable && !VARIABLE_PATHS.matcher(path).matches();
    if (!getJsonType(expected).equals(getJsonType(actual))) {
      addDifference(path, expected, actual);
    } else if (expected instanceof JsonObject object) {
      for (String key : object.keySet()) {
        compareJson(path + "." + key, object.get(key), actual.getAsJsonObject().get(key), isStable);
      }
    } else if (expected instanceof JsonArray array) {
      JsonArray actualArray = actual.getAsJsonArray();
      if (isStable && array.size() != actualArray.size()) {
        addDifference(path, expected, actual);
        return;
      }
      for (int i = 0; i < Math.min(array.size(), actualArray.size()); i++) {
        compareJson(path + "[" + i + "]", array.get(i), actualArray.get(i), isStable);
      }
    } else if (isStable && !expected.equals(actual)) {
      addDifference(path, expected, actual);
    }
  }

  private void addDifference(String path, JsonElement expected, JsonElement actual) {
    differences.add(path + ": expected " + expected + ", but is " + actual);
  }

  private static String getJsonType(JsonElement element) {
    return switch (element) {
      case null -> "absent";
      case JsonPrimitive value when value.isNumber() -> "number";
      case JsonPrimitive value when value.isBoolean() -> "boolean";
      default -> element.getClass().getSimpleName();
    };
  }
}
