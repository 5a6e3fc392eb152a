package dev.kith.ego;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.divide.LocalGraph;
import dev.kith.storage.Graph;
import dev.kith.testing.TestStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EgoNetworkTest {
  @TempDir Path folder;

  private static List<List<Integer>> innerEdges(EgoNetwork network) {
    LocalGraph inner = network.inner();
    return IntStream.range(0, inner.edges())
        .mapToObj(
            e -> List.of(network.friend(inner.edgeSource(e)), network.friend(inner.edgeTarget(e))))
        .toList();
  }

  /** Hubs make small egos search their lists, where the rest are scanned. */
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void findsExactlyTheEdgesAmongFriends(long seed) {
    Random random = new Random(seed);
    int people = 500;
    boolean[][] tied = new boolean[people][people];
    List<String> edges = new ArrayList<>();
    for (int a = 0; a < people; a++) {
      for (int b = a + 1; b < people; b++) {
        double chance =
            b == a + 1 ? 1 : a % 170 == 0 || b % 170 == 0 ? 0.8 : b - a < 6 ? 0.4 : 0.003;
        if (random.nextDouble() < chance) {
          tied[a][b] = true;
          tied[b][a] = true;
          edges.add(a + "," + b);
        }
      }
    }
    try (TestStore test = TestStore.ofEdges(folder, edges.toArray(String[]::new))) {
      Graph graph = test.store().graph();
      EgoNetwork network = new EgoNetwork(graph, () -> {});
      for (int ego = 0; ego < people; ego++) {
        boolean[] isFriend = tied[ego];
        List<Integer> friends =
            IntStream.range(0, people).filter(p -> isFriend[p]).boxed().toList();
        network.extract(ego);
        List<List<Integer>> found = innerEdges(network);
        assertThat(found)
            .isEqualTo(
                friends.stream()
                    .flatMap(a ->
                        friends.stream().filter(b -> a < b && tied[a][b]).map(b -> List.of(a, b)))
                    .toList());
        for (int e = 0; e < found.size(); e++) {
          assertThat(network.innerArcs()[e])
              .isEqualTo(graph.findArc(found.get(e).get(0), found.get(e).get(1)));
        }
        assertThat(IntStream.range(0, people).map(network::memberOf).toArray())
            .isEqualTo(IntStream.range(0, people).map(friends::indexOf).toArray());
      }
    }
  }

  @Test
  void anEgoBeyondTheLimitKeepsTheSameFairSampleEveryTime() {
    String[] clique =
        IntStream.range(0, 101)
            .boxed()
            .flatMap(a -> IntStream.range(0, a).mapToObj(b -> a + "," + b))
            .toArray(String[]::new);
    try (TestStore test = TestStore.ofEdges(folder, clique)) {
      EgoNetwork network = new EgoNetwork(test.store().graph(), () -> {}, 2000);
      network.extract(0);
      List<List<Integer>> sample = innerEdges(network);
      assertThat(network.sampled()).isTrue();
      assertThat(sample).hasSizeBetween(1800, 2000);
      assertThat(IntStream.range(0, 100).map(network.inner()::degree))
          .allMatch(degree -> degree > 20 && degree < 60);
      network.extract(1);
      network.extract(0);
      assertThat(innerEdges(network)).isEqualTo(sample);
    }
  }
}
