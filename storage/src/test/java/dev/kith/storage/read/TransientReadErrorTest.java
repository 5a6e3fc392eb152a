package dev.kith.storage.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.faults.FaultyDisk;
import dev.kith.storage.format.Manifest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** EIO at any offset of an input is worth a retry, and is never reported as a corrupt file. */
class TransientReadErrorTest extends Workbench {
  private void assertTransientAtEachOffset(String name, int stride, Consumer<Path> reader)
      throws IOException {
    FaultyDisk disk = new FaultyDisk(folder);
    long size = Files.size(folder.resolve(name));
    for (long offset = 0; offset < size; offset += stride) {
      disk.failReadsAt(offset);
      assertThatThrownBy(() -> reader.accept(disk.root().resolve(name)), "offset %d", offset)
          .isInstanceOf(ResourceException.class)
          .hasMessageNotContaining("damaged");
    }
  }

  private void readEdges(Path file) {
    new Table(Shape.EDGES, List.of(file), ReadOptions.DEFAULTS, workers)
        .readInOrder(layout -> layout, (_, _) -> {});
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "gzip", "zstd"})
  void reportsEioInTextWithTwoMembers(String compression) throws IOException {
    byte[] text = "\"1\",2\n2,\"3\"\n".getBytes(UTF_8);
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    for (int member = 0; member < 2; member++) {
      content.write(
          switch (compression) {
            case "gzip" -> gzip(text);
            case "zstd" -> Zstd.compress(text);
            default -> text;
          });
    }
    file("edges", content.toByteArray());
    assertTransientAtEachOffset("edges", 1, this::readEdges);
  }

  @Test
  void reportsEioInParquet() throws IOException {
    Files.copy(resource("parquet/snappy.parquet"), folder.resolve("edges"));
    assertTransientAtEachOffset("edges", 500, this::readEdges);
  }

  @Test
  void reportsEioInTheManifest() throws IOException {
    ingest(edges("1,2"));
    assertTransientAtEachOffset(
        "store/manifest.json", 500, file -> Manifest.read(file.getParent()));
  }
}
