package dev.kith.divide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kith.divide.Graphs.Edge;
import dev.kith.models.kernel.Simd;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BetweennessTest {
  private static final int[] AWKWARD_SIZES = {130, 2, 3, 7, 15, 16, 17, 31, 33, 63, 64, 65, 97};

  @Test
  void scalarKernelMatchesTheOracle() {
    ScalarBrandes kernel = new ScalarBrandes(() -> {});
    for (int size : AWKWARD_SIZES) {
      LocalGraph graph = Graphs.connected(size, new Random(size));
      double[] scores = new double[graph.edges()];
      kernel.score(graph, scores, 0);
      assertClose(scores, Oracle.betweenness(size, Graphs.edges(graph)), 1e-12);
    }
  }

  @Test
  void vectorKernelMatchesTheScalarOne() {
    assumeTrue(Simd.enabled());
    VectorBrandes kernel = new VectorBrandes(() -> {});
    for (int size : AWKWARD_SIZES) {
      LocalGraph graph = Graphs.connected(size, new Random(-size));
      double[] scores = new double[graph.edges()];
      double[] expected = new double[graph.edges()];
      assertThat(kernel.score(graph, scores, 0)).isTrue();
      new ScalarBrandes(() -> {}).score(graph, expected, 0);
      assertClose(scores, expected, 1e-6);
    }
  }

  @Test
  void survivesMorePathsThanALongOrAFloatHolds() {
    LocalGraph wideLayers = Graphs.where(29 * 28, (a, b) -> b / 28 == a / 28 + 1);
    for (LocalGraph graph : List.of(Graphs.grid(50), Graphs.layers(100), wideLayers)) {
      assertClose(score(graph), Oracle.betweenness(graph.vertices(), Graphs.edges(graph)), 1e-9);
    }
  }

  @Test
  void survivesMorePathsThanADoubleHolds() {
    int layers = 700;
    LocalGraph graph = Graphs.layers(layers);
    // Nine edges share the pairs on either side of them. Each end also has two partners in its own
    // layer, reached evenly through all its neighbours.
    double[] expected =
        Graphs.edges(graph).stream()
            .mapToDouble(e ->
                (e.b() / 3) * (layers - e.b() / 3L)
                    + 2.0 / graph.degree(e.a())
                    + 2.0 / graph.degree(e.b()))
            .toArray();
    assertClose(score(graph), expected, 1e-9);
  }

  @Test
  void pathTableStaysTrueAsRandomEdgesGo() {
    PathTable table = new PathTable(() -> {});
    for (int size : AWKWARD_SIZES) {
      Random random = new Random(size);
      LocalGraph graph = Graphs.connected(size, random);
      removeAtRandom(table, graph, graph.edges(), random);
    }
  }

  @Test
  void pathTableStaysTrueWhereDoublesCannotCountExactly() {
    removeAtRandom(new PathTable(() -> {}), Graphs.layers(60), 200, new Random(1));
  }

  private static void removeAtRandom(PathTable table, LocalGraph graph, int count, Random random) {
    int vertices = graph.vertices();
    Components components = new Components();
    components.find(graph);
    table.start(components, IntArrayList.of(0));
    table.load(0, graph, 0);
    List<Edge> all = Graphs.edges(graph);
    List<Edge> left = Graphs.edges(graph);
    int[] side = new int[vertices];
    for (int step = 0; step < count; step++) {
      Edge gone = left.remove(random.nextInt(left.size()));
      int parted = table.remove(0, gone.a(), gone.b(), side);
      int[] component = Oracle.components(vertices, left);
      assertThat(parted > 0).isEqualTo(component[gone.a()] != component[gone.b()]);
      if (parted > 0) {
        assertThat(Arrays.copyOf(side, parted))
            .isEqualTo(
                IntStream.range(0, vertices)
                    .filter(v -> component[v] == component[side[0]])
                    .toArray());
      }
      if (step % Math.ceilDiv(count, 12) == 0) {
        assertClose(
            left.stream().mapToDouble(e -> table.betweenness()[all.indexOf(e)]).toArray(),
            Oracle.betweenness(vertices, left),
            1e-9);
      }
    }
  }

  private static double[] score(LocalGraph graph) {
    double[] scores = new double[graph.edges()];
    new Betweenness(() -> {}).score(graph, scores, 0);
    return scores;
  }

  private static void assertClose(double[] actual, double[] expected, double relative) {
    for (int e = 0; e < expected.length; e++) {
      assertEquals(expected[e], actual[e], relative * expected[e]);
    }
  }
}
