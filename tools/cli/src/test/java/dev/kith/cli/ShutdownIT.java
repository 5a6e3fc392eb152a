package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class ShutdownIT extends Shell {
  private List<String> listTemporaryFiles() throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .map(entry -> entry.getFileName().toString())
          .filter(name -> name.startsWith(".kith-"))
          .toList();
    }
  }

  /** Opening a FIFO without a writer blocks in the kernel, so the job never polls again. */
  @Test
  void cleansUpAfterAJobThatNeverNoticesTheSignal() throws Exception {
    Process process =
        start(
            "mkfifo edges && exec ./kith communities --edges edges --out out.csv --summary summary.json");
    while (process.isAlive() && listTemporaryFiles().isEmpty()) {
      Thread.sleep(10);
    }
    Thread.sleep(1000);
    process.toHandle().destroy();
    outcome(process).failed(143, "Cancelled.");
    assertThat(listTemporaryFiles()).isEmpty();
    assertThat(
            JsonParser.parseString(Files.readString(folder.resolve("summary.json")))
                .getAsJsonObject()
                .get("exitCode")
                .getAsInt())
        .isEqualTo(143);
  }
}
