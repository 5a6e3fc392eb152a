package dev.kith.selection;

import dev.kith.storage.api.Inputs;
import dev.kith.testing.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A generated graph whose types are all known, from which tests select the labels. */
final class SurveyFixture {
  record Edge(String source, String target, String type) {
    String formatPair() {
      return source + "," + target;
    }

    /** From 1 to 4. */
    int getTypeCode() {
      return List.of("family", "colleague", "schoolmate", "other").indexOf(type) + 1;
    }
  }

  final Inputs inputs;
  final List<Edge> edges;
  private final Path directory;
  private final Map<String, Integer> degrees = new HashMap<>();

  SurveyFixture(Path directory, int edgeCount) {
    this.directory = directory;
    inputs = Tables.generate(directory, edgeCount, 1, options -> options.withSurveyShare(1));
    edges =
        Tables.rows(directory.resolve("labels.csv")).stream()
            .map(row -> new Edge(row.get("source"), row.get("target"), row.get("type")))
            .toList();
    for (Edge edge : edges) {
      degrees.merge(edge.source(), 1, Integer::sum);
      degrees.merge(edge.target(), 1, Integer::sum);
    }
  }

  List<String> getNodes() {
    return degrees.keySet().stream().sorted().toList();
  }

  int getMaxDegree(Edge edge) {
    return Math.max(degrees.get(edge.source()), degrees.get(edge.target()));
  }

  Set<String> sampleNodes(double fraction, long seed) {
    Random random = new Random(seed);
    return getNodes().stream()
        .filter(_ -> random.nextDouble() < fraction)
        .collect(Collectors.toSet());
  }

  Set<Edge> selectEdges(Predicate<Edge> predicate) {
    return edges.stream().filter(predicate).collect(Collectors.toSet());
  }

  Set<Edge> selectEdgesAt(Set<String> nodes) {
    return selectEdges(edge -> nodes.contains(edge.source()) || nodes.contains(edge.target()));
  }

  Path writeTypes(String fileName, Predicate<Edge> predicate) {
    return writeTable(
        fileName,
        "source,target,type",
        edge ->
            predicate.test(edge)
                ? Stream.of(edge.formatPair() + "," + edge.type())
                : Stream.empty());
  }

  Path writeTable(String fileName, String header, Function<Edge, Stream<String>> rowsOfEdge) {
    List<String> lines = new ArrayList<>(List.of(header));
    edges.stream().flatMap(rowsOfEdge).forEach(lines::add);
    return Tables.write(directory.resolve(fileName), lines);
  }
}
