package dev.kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/** How a command ended, and what it wrote. */
record Outcome(int exitCode, String out, String err) {
  /** Runs a command line in this process. A word that starts with {@code ./} lies in the folder. */
  static Outcome of(Path folder, String commandLine) {
    String[] args =
        Arrays.stream(commandLine.split(" "))
            .filter(word -> !word.isEmpty())
            .map(
                word -> word.startsWith("./") ? folder.resolve(word.substring(2)).toString() : word)
            .toArray(String[]::new);
    return onTerminal(false, terminal -> Main.run(terminal, args));
  }

  static Outcome onTerminal(boolean interactive, ToIntFunction<Terminal> action) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode = action.applyAsInt(new Terminal(out, err, interactive, 80));
    return new Outcome(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  @CanIgnoreReturnValue
  Outcome succeeded() {
    assertThat(exitCode).as(err).isZero();
    return this;
  }

  void failed(int expectedCode, String... phrases) {
    assertThat(exitCode).as(err).isEqualTo(expectedCode);
    assertThat(err).contains(phrases).doesNotContain("Exception", "at dev.kith");
    assertThat(out).isEmpty();
  }

  JsonObject json() {
    return JsonParser.parseString(succeeded().out).getAsJsonObject();
  }
}
