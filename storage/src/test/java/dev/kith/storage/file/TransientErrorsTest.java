package dev.kith.storage.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.Workbench;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ResourceException;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransientErrorsTest extends Workbench {
  private static final Path FILE = Path.of("edges.csv");

  @ParameterizedTest
  @CsvSource({
    "Input/output error, check the storage",
    "Stale file handle, check the storage",
    "Connection timed out, check the storage",
    "Transport endpoint is not connected, check the storage",
    "Too many open files, ulimit -n",
    "Cannot allocate memory, more memory",
    "Map failed, vm.max_map_count"
  })
  void transientErrorIsAResourceFailure(String reason, String advice) {
    for (IOException error :
        List.of(
            new IOException(reason),
            new FileSystemException("edges.csv", null, reason),
            new FileNotFoundException("edges.csv (" + reason + ")"),
            new IOException("corrupt", new UncheckedIOException(new IOException(reason))))) {
      assertThat(List.of(Failures.reading(FILE, error), Failures.writing(FILE, error)))
          .allSatisfy(failure ->
              assertThat(failure)
                  .isInstanceOf(ResourceException.class)
                  .hasMessageContainingAll("edges.csv", advice));
    }
  }

  @Test
  void translatedSystemMessageIsAResourceFailure() {
    assertThat(Failures.reading(FILE, new FileSystemException("a", null, "Eingabe-/Ausgabefehler")))
        .isInstanceOf(ResourceException.class);
  }

  @Test
  void permanentErrorIsBadInput() {
    for (IOException error :
        List.of(
            new NoSuchFileException("Stale file handle.csv"),
            new AccessDeniedException("edges.csv"),
            new FileSystemException("Input/output error", null, "Not a directory"),
            new EOFException(),
            new IOException("the header is truncated"))) {
      assertThat(Failures.reading(FILE, error)).isInstanceOf(BadInputException.class);
    }
  }

  /** Reading this process's own unmapped address 0 gives a real EIO. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void realReadErrorIsAResourceFailure() {
    assertThatThrownBy(() -> ingest(Inputs.ofEdges(Path.of("/proc/self/mem"))))
        .isInstanceOf(ResourceException.class);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void faultInAMappedFileIsAResourceFailure() throws IOException {
    Path file = file("column", new byte[1 << 17]);
    try (FileChannel channel = FileChannel.open(file);
        Arena arena = Arena.ofShared()) {
      MemorySegment column = channel.map(FileChannel.MapMode.READ_ONLY, 0, 1 << 17, arena);
      Files.write(file, new byte[0]);
      assertThatThrownBy(() -> workers.forEach(1, () -> _ -> column.toArray(ValueLayout.JAVA_BYTE)))
          .isInstanceOf(ResourceException.class)
          .hasMessageContaining("memory-mapped");
    }
  }
}
