package dev.kith.storage.read;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.kith.storage.Store;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Filters;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.KithException;
import dev.kith.storage.api.ReadOptions;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes random tables in random dialects, with a writer that shares nothing with the reader. */
class DialectsTest extends Workbench {
  private static final List<String> PIECES =
      List.of(
          "a", "Zoë", "李", "😀", "0", "7", "x y", ",", ";", "|", "\t", "\"", "\n", "#", "%", "'s",
          ".");

  @Test
  void everyDialectReadsBack() throws IOException {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      boolean text = random.nextBoolean();
      List<List<String>> rows = new ArrayList<>();
      for (int i = seed % 50 == 0 ? 30_000 : 1 + random.nextInt(30); i > 0; i--) {
        rows.add(
            List.of(
                id(random, text), id(random, text), Double.toString(random.nextInt(400) / 4.0)));
      }
      Path file = file("table", write(rows, text || random.nextBoolean(), random));
      List<List<String>> read = new ArrayList<>();
      try {
        new Table(Shape.EDGES, List.of(file), ReadOptions.DEFAULTS, workers)
            .readInOrder(
                layout -> layout,
                (layout, row) -> {
                  int count = layout.hasNames() ? layout.column("count") : 2;
                  read.add(
                      List.of(
                          row.text(layout.source()),
                          row.text(layout.target()),
                          Double.toString(layout.number(row, count))));
                });
      } catch (KithException e) {
        throw new AssertionError("seed " + seed, e);
      }
      assertThat(read).as("seed %d", seed).isEqualTo(rows);
    }
  }

  private static String id(Random random, boolean text) {
    if (!text) {
      return Long.toString(random.nextLong() >> random.nextInt(64));
    }
    return Stream.generate(() -> pick(random, PIECES))
            .limit(1 + random.nextInt(3))
            .collect(Collectors.joining())
        + "z";
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static byte[] write(List<List<String>> rows, boolean header, Random random)
      throws IOException {
    String separator = pick(random, List.of(",", "\t", ";", "|", "\u0001", " ", "   ", ", "));
    String end = pick(random, List.of("\n", "\r\n", "\r"));
    boolean quoteAll = random.nextInt(4) == 0;
    boolean decimalComma = random.nextInt(3) == 0;
    boolean noise = random.nextBoolean();
    String trailing = random.nextInt(5) == 0 ? separator : "";
    List<Integer> order = new ArrayList<>(List.of(0, 1, 2));
    List<List<String>> lines = new ArrayList<>();
    StringBuilder out = new StringBuilder(noise ? "# a \"comment, of sorts" + end + end : "");
    if (header) {
      Collections.shuffle(order, random);
      out.append(random.nextInt(4) == 0 ? "Ties of May" + end : "");
      lines.add(
          pick(
              random,
              List.of(
                  List.of("source", "target", "count"),
                  List.of("SRC", "DST", "Count"),
                  List.of("from_id", "to_id", "COUNT"))));
    }
    rows.forEach(row ->
        lines.add(
            List.of(
                row.get(0), row.get(1), decimalComma ? row.get(2).replace('.', ',') : row.get(2))));
    for (List<String> line : lines) {
      out.append(
          order.stream()
              .map(line::get)
              .map(cell -> quoteAll ? quote(cell) : quoteIfNeeded(cell, separator))
              .collect(Collectors.joining(separator)));
      out.append(trailing)
          .append(end)
          .append(
              noise && random.nextInt(9) == 0
                  ? pick(random, List.of("", "# more,\"", "  ")) + end
                  : "");
    }
    out.setLength(out.length() - (random.nextBoolean() ? end.length() : 0));
    Charset charset = pick(random, List.of(UTF_8, UTF_8, UTF_16LE, UTF_16BE));
    byte[] bytes =
        ((charset.equals(UTF_8) && random.nextBoolean() ? "" : "\ufeff") + out).getBytes(charset);
    return switch (random.nextInt(4)) {
      case 0 -> gzip(bytes);
      case 1 -> Zstd.compress(bytes);
      default -> bytes;
    };
  }

  private static String quoteIfNeeded(String cell, String separator) {
    boolean needed =
        cell.contains(separator.substring(0, 1))
            || cell.matches("(?s)[#%].*|\t.*|.*[\"\n].*")
            || (separator.startsWith(" ") && cell.contains("\t"));
    return needed ? quote(cell) : cell;
  }

  private static String quote(String cell) {
    return '"' + cell.replace("\"", "\"\"") + '"';
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void linesAreCountedAcrossBlocks(String end) {
    for (String row :
        List.of("1,2", "\"a" + end + "b\",2", "1, \"b\"", "# 1" + end + end + "1,2")) {
      int linesInRow = row.split(end).length;
      String text =
          "source,target"
              + end
              + (row + end).repeat(50_000)
              + "oops"
              + end
              + (row + end).repeat(50_000)
              + "again";
      refusal(Inputs.ofEdges(file("edges.csv", text.getBytes(UTF_8))))
          .hasMessageContaining("line " + (2 + 50_000 * linesInRow) + ":");
    }
  }

  @Test
  void mutatedTablesAreReadOrRefused() throws IOException {
    byte[] csv =
        "# note\nsource,target,n,time\n1,\"a,b\",2.5,2019-02-14 09:30\nann,1,,2019-02-15\n3,4,1,2019-02-16\n"
            .getBytes(UTF_8);
    List<byte[]> samples =
        List.of(
            csv,
            csv,
            gzip(csv),
            Zstd.compress(csv),
            "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 1\n2 3 1\n".getBytes(UTF_8),
            Files.readAllBytes(resource("parquet/snappy.parquet")));
    Random random = new Random(1);
    int refused = 0;
    for (int trial = 0; trial < 600; trial++) {
      byte[] bytes = samples.get(trial % samples.size()).clone();
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        bytes[random.nextInt(bytes.length)] =
            random.nextBoolean()
                ? (byte) random.nextInt()
                : (byte) "\",;\n\r#% \t0".charAt(random.nextInt(10));
      }
      Path file =
          file(
              "mutant",
              random.nextInt(5) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
      try (Store store =
          open(
              Inputs.ofEdges(file)
                  .withFilters(
                      Filters.NONE.withPeriod(trial % 12 == 0 ? Instant.EPOCH : null, null)))) {
        assertThat(describe(store)).isNotEmpty();
      } catch (BadInputException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(200, 590);
  }
}
