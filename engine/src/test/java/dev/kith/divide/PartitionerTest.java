package dev.kith.divide;

import static dev.kith.divide.Graphs.divide;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kith.api.Divider;
import dev.kith.divide.Graphs.Edge;
import dev.kith.storage.api.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionerTest {
  @ParameterizedTest
  @EnumSource
  void dividesTheKnownCases(Divider divider) {
    LocalGraph paper = Graphs.of(5, 0, 1, 0, 2, 1, 2, 2, 4, 3, 4);
    assertThat(divide(divider, paper)).containsExactly(0, 0, 0, 1, 1);
    assertThat(divide(divider, Graphs.of(3, 0, 1, 1, 2, 0, 2))).containsExactly(0, 0, 0);
    LocalGraph squareAndTriangle = Graphs.of(7, 0, 1, 1, 2, 2, 3, 0, 3, 4, 5, 5, 6, 4, 6);
    assertThat(divide(divider, squareAndTriangle)).containsExactly(0, 0, 0, 0, 1, 1, 1);
    assertThat(divide(divider, Graphs.of(3))).containsExactly(0, 1, 2);
    assertThat(new Partitioner(divider, () -> {}).divide(Graphs.of(0), new int[0])).isZero();
  }

  @Test
  void gnMatchesTheOracle() {
    Partitioner partitioner = new Partitioner(Divider.GN, () -> {});
    for (LocalGraph graph : assorted()) {
      assertThat(divide(partitioner, graph))
          .as("%s", Graphs.edges(graph))
          .isEqualTo(Oracle.girvanNewman(graph, 0, Double.POSITIVE_INFINITY));
    }
  }

  @Test
  void gnBatchMatchesTheOracle() {
    Partitioner partitioner = new Partitioner(Divider.GN_BATCH, () -> {});
    for (LocalGraph graph : assorted()) {
      assertThat(divide(partitioner, graph))
          .as("%s", Graphs.edges(graph))
          .isEqualTo(Oracle.girvanNewman(graph, 3, 0.05));
    }
  }

  @Test
  void louvainLeavesNoTwoCommunitiesWorthMerging() {
    for (LocalGraph graph : assorted()) {
      int[] community = divide(Divider.LOUVAIN, graph);
      for (Edge edge : Graphs.edges(graph)) {
        int[] merged =
            Arrays.stream(community)
                .map(c -> c == community[edge.a()] ? community[edge.b()] : c)
                .toArray();
        assertThat(Oracle.modularity(graph, merged))
            .isLessThanOrEqualTo(Oracle.modularity(graph, community));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void findsPlantedCircles(Divider divider) {
    Random random = new Random(1);
    LocalGraph graph =
        Graphs.where(100, (a, b) -> random.nextDouble() < (a % 4 == b % 4 ? 0.6 : 0.02));
    assertThat(divide(divider, graph)).isEqualTo(IntStream.range(0, 100).map(v -> v % 4).toArray());
  }

  @ParameterizedTest
  @EnumSource
  void communitiesAreConnectedWhateverCameBefore(Divider divider) {
    Partitioner used = new Partitioner(divider, () -> {});
    Random random = new Random(2);
    for (int i = 0; i < 60; i++) {
      LocalGraph graph = Graphs.circles(1 + random.nextInt(120), random);
      int[] community = divide(used, graph);
      List<Edge> inner =
          Graphs.edges(graph).stream().filter(e -> community[e.a()] == community[e.b()]).toList();
      assertThat(community)
          .isEqualTo(Oracle.components(graph.vertices(), inner))
          .isEqualTo(divide(divider, graph));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"campus", "facebook"})
  void gnAgreesWithIgraphOnRealEgos(String name) throws IOException {
    Path folder = Path.of(System.getProperty("kith.root"), "../shared/data/egos");
    assumeTrue(Files.isDirectory(folder), "needs " + folder);
    List<int[]> egos = numbers(folder.resolve(name + ".egos"));
    List<int[]> expected = numbers(folder.resolve(name + ".igraph"));
    int same = 0;
    for (int i = 0; i < egos.size(); i++) {
      int[] ego = egos.get(i);
      LocalGraph graph = Graphs.of(ego[0], Arrays.copyOfRange(ego, 1, ego.length));
      same += Arrays.equals(divide(Divider.GN, graph), expected.get(i)) ? 1 : 0;
    }
    assertThat(100 * same).isGreaterThanOrEqualTo(95 * egos.size());
  }

  @Test
  void autoChoosesForEachComponentAndCountsItsShares() {
    // Cliques of 3, 70 and 300, and a friend without ties.
    LocalGraph graph =
        Graphs.where(374, (a, b) -> b < 3 || (a >= 3 && b < 73) || (a >= 73 && b < 373));
    Partitioner auto = new Partitioner(Divider.AUTO, () -> {});
    assertThat(auto.divide(graph, new int[374])).isEqualTo(4);
    assertThat(Stream.of(Divider.values()).map(auto::edgesDividedBy))
        .containsExactly(47_268L, 3L, 2_415L, 44_850L);
    assertThat(Stream.of(Divider.values()).map(auto::componentsDividedBy))
        .containsExactly(3L, 1L, 1L, 1L);
  }

  @Test
  void girvanNewmanRefusesWhatAutoTakes() {
    LocalGraph longPath = Graphs.where(1901, (a, b) -> b == a + 1);
    LocalGraph clique = Graphs.where(600, (a, b) -> true);
    LocalGraph manyStars =
        Graphs.of(
            300_000,
            IntStream.range(0, 300_000)
                .filter(v -> v % 20 > 0)
                .mapToObj(v -> new Edge(v - v % 20, v))
                .toList());
    for (LocalGraph graph : List.of(longPath, clique, manyStars)) {
      assertThatThrownBy(() -> divide(Divider.GN, graph))
          .isInstanceOf(UsageException.class)
          .hasMessageContaining("--divider auto");
    }
    assertThatThrownBy(() -> divide(Divider.GN_BATCH, Graphs.where(1600, (a, b) -> true)))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("gn-batch");
    assertThat(divide(Divider.AUTO, clique)).containsOnly(0);
    assertThat(divide(Divider.AUTO, manyStars))
        .isEqualTo(IntStream.range(0, 300_000).map(v -> v / 20).toArray());
  }

  @ParameterizedTest
  @EnumSource
  void stopsWhenThePollThrows(Divider divider) {
    Partitioner partitioner =
        new Partitioner(
            divider,
            () -> {
              throw new CancellationException();
            });
    LocalGraph graph = Graphs.connected(1000, new Random(3));
    assertThatThrownBy(() -> divide(partitioner, graph)).isInstanceOf(CancellationException.class);
  }

  /** Random graphs, and symmetric ones in which the rule for ties decides everything. */
  private static List<LocalGraph> assorted() {
    Random random = new Random(4);
    return Stream.concat(
            IntStream.range(0, 150).mapToObj(i -> Graphs.circles(2 + i % 30, random)),
            Stream.of(
                Graphs.circles(70, random),
                Graphs.grid(6),
                Graphs.layers(9),
                Graphs.where(24, (a, b) -> b - a == 1 || b - a == 23),
                Graphs.where(30, (a, b) -> b - a == 3),
                Graphs.where(16, (a, b) -> Integer.bitCount(a ^ b) == 1)))
        .toList();
  }

  private static List<int[]> numbers(Path file) throws IOException {
    return Files.readAllLines(file).stream()
        .map(line -> Stream.of(line.strip().split(" ")).mapToInt(Integer::parseInt).toArray())
        .toList();
  }
}
