package dev.kith.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          avgt  | [129,130],[131,130] | false | +30.0%  SLOWER
          avgt  | [104,105],[106,105] | true  | +5.0%  same
          avgt  | [70,190],[90,170]   | true  | +30.0%  same
          avgt  | [49,50],[51,50]     | true  | -50.0%  faster
          thrpt | [50,50],[50,50]     | false | +100.0%  SLOWER
          thrpt | [200,200],[200,200] | true  | -50.0%  faster
          """)
  void failsOnlyBeyondToleranceAndNoise(String mode, String scores, boolean passes, String line)
      throws IOException {
    assertThat(passes(run("1", mode, "[99,100],[101,100]"), run("1", mode, scores)))
        .isEqualTo(passes);
    assertThat(printed.toString(UTF_8)).contains(line);
  }

  @Test
  void failsWhenNothingCanBeCompared() throws IOException {
    assertThat(passes(run("1", "avgt", "[1]"), run("2", "avgt", "[1]"))).isFalse();
    assertThat(printed.toString(UTF_8)).contains("none of these");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{}", "[{}]", "[{\"bench", "a,b\n1,2"})
  void namesABaselineThatIsNotFromJmh(String text) {
    assertThatIOException()
        .isThrownBy(() -> passes(text, run("1", "avgt", "[1]")))
        .withMessageContaining("before.json");
  }

  private boolean passes(String before, String after) throws IOException {
    return Comparison.passes(
        Files.writeString(folder.resolve("before.json"), before),
        Files.writeString(folder.resolve("after.json"), after),
        0.1,
        new PrintStream(printed, true, UTF_8));
  }

  private static String run(String size, String mode, String scores) {
    return """
    [{"benchmark": "b", "mode": "%s", "params": {"size": "%s"},
      "primaryMetric": {"scoreUnit": "u", "rawData": [%s]}}]
    """
        .formatted(mode, size, scores);
  }
}
