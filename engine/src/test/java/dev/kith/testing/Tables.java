package dev.kith.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kith.api.GenerateOptions;
import dev.kith.api.NetworkSize;
import dev.kith.api.TrainOptions;
import dev.kith.generate.Generator;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.task.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Plain CSV files for tests, read and written without the code under test. */
public final class Tables {
  /** The defaults with small matrices, for tests of properties other than accuracy. */
  public static final TrainOptions QUICK = TrainOptions.DEFAULTS.withMatrixRows(3);

  private Tables() {}

  public static Path write(Path file, List<String> lines) {
    try {
      return Files.write(file, lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Path write(Path file, String... lines) {
    return write(file, List.of(lines));
  }

  public static List<String> lines(Path file) {
    try {
      return new ArrayList<>(Files.readAllLines(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Permutes the last column of a table of labels, in place. */
  public static Path shuffleTypes(Path labelFile) {
    List<String> lines = lines(labelFile);
    List<String> rows = lines.subList(1, lines.size());
    List<String> types =
        new ArrayList<>(rows.stream().map(row -> row.substring(row.lastIndexOf(','))).toList());
    Collections.shuffle(types, new Random(1));
    rows.replaceAll(row -> row.substring(0, row.lastIndexOf(',')) + types.removeLast());
    return write(labelFile, lines);
  }

  public static List<Map<String, String>> rows(Path file) {
    List<String> lines = lines(file);
    String[] header = lines.removeFirst().split(",", -1);
    return lines.stream()
        .map(line -> {
          Map<String, String> row = new LinkedHashMap<>();
          String[] cells = line.split(",", -1);
          for (int i = 0; i < header.length; i++) {
            row.put(header[i], cells[i].replace("\"", ""));
          }
          return row;
        })
        .toList();
  }

  /** The same for both directions of an edge. */
  public static String pair(Map<String, String> row) {
    String a = row.get("source");
    String b = row.get("target");
    return a.compareTo(b) < 0 ? a + "," + b : b + "," + a;
  }

  public static Map<String, Map<String, String>> byPair(Path file) {
    return rows(file).stream().collect(Collectors.toMap(Tables::pair, row -> row));
  }

  public static double macroF1(Path predictions, Path truth) {
    Map<String, Map<String, String>> predicted = byPair(predictions);
    List<Map<String, String>> right = rows(truth);
    return right.stream()
        .map(row -> row.get("type"))
        .distinct()
        .mapToDouble(type -> {
          int hits = 0;
          int mentions = 0;
          for (Map<String, String> row : right) {
            boolean is = row.get("type").equals(type);
            boolean said = predicted.get(pair(row)).get("type").equals(type);
            hits += is && said ? 1 : 0;
            mentions += (is ? 1 : 0) + (said ? 1 : 0);
          }
          return 2.0 * hits / mentions;
        })
        .average()
        .orElseThrow();
  }

  /** Writes edges, nodes, labels and truth of mean degree 24, with a tenth of people surveyed. */
  public static Inputs generate(
      Path folder, int edges, long seed, UnaryOperator<GenerateOptions> change) {
    try (Workers workers = new Workers(2, Listener.NONE)) {
      GenerateOptions options =
          GenerateOptions.to(folder, NetworkSize.ofEdges(edges, 24)).withSurveyShare(0.1);
      Generator.write(change.apply(options), seed, Sharing.OWNER, workers);
    }
    return inputs(folder);
  }

  public static Inputs generate(Path folder, int edges, long seed) {
    return generate(folder, edges, seed, options -> options);
  }

  public static Inputs inputs(Path folder) {
    return Inputs.ofEdges(folder.resolve("edges.csv")).withNodes(folder.resolve("nodes.csv"));
  }

  /** A folder of the shared data sets. The test is skipped where they are absent. */
  public static Path shared(String folder) {
    Path path = Path.of(System.getProperty("kith.root", "."), "..", "shared", "data", folder);
    assumeTrue(Files.isDirectory(path), "no shared data at " + path);
    return path;
  }
}
