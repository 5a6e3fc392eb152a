package dev.kith.divide;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class LocalGraphTest {
  @Test
  void listsNeighboursInOrderAfterReuse() {
    LocalGraph graph = Graphs.grid(9);
    graph.reset(5);
    graph.addEdge(0, 2);
    graph.addEdge(0, 4);
    graph.addEdge(1, 2);
    graph.addEdge(2, 4);
    graph.build();

    assertThat(Arrays.copyOf(graph.offsets(), 6)).containsExactly(0, 2, 3, 6, 6, 8);
    assertThat(Arrays.copyOf(graph.targets(), 8)).containsExactly(2, 4, 2, 0, 1, 4, 0, 2);
    assertThat(Graphs.edges(graph)).hasSize(4).endsWith(new Graphs.Edge(2, 4));
  }
}
