package dev.kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real processes, started through a symbolic link to the launcher from another folder. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
abstract class Shell {
  static final Path ROOT = Path.of(System.getProperty("kith.root"));

  @TempDir Path folder;
  @TempDir Path logs;

  private final Map<Process, Path> errorsOf = new HashMap<>();

  @BeforeEach
  void link() throws IOException {
    Files.createSymbolicLink(folder.resolve("kith"), ROOT.resolve("kith"));
  }

  @AfterEach
  void unlink() throws IOException {
    errorsOf.keySet().forEach(Process::destroyForcibly);
    Files.delete(folder.resolve("kith"));
  }

  Process start(String script) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-o", "pipefail", "-c", script).directory(folder.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Path errors = Files.createTempFile(logs, "err", ".txt");
    Process process = builder.redirectError(errors.toFile()).start();
    errorsOf.put(process, errors);
    return process;
  }

  Outcome outcome(Process process) throws IOException, InterruptedException {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), out, Files.readString(errorsOf.get(process)));
  }

  Outcome shell(String script) throws IOException, InterruptedException {
    return outcome(start(script));
  }

  long entries(String name) throws IOException {
    try (Stream<Path> entries = Files.list(Files.createDirectories(folder.resolve(name)))) {
      return entries.count();
    }
  }
}
