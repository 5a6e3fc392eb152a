package dev.kith.links;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.api.LinkMethod;
import dev.kith.api.LinkOptions.Negatives;
import dev.kith.features.FeatureRow;
import dev.kith.storage.api.Inputs;
import dev.kith.testing.Tables;
import dev.kith.testing.TestStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HidingTest {
  private static final int PEOPLE = 40;

  @TempDir Path folder;

  /** Self-loops keep everyone in the store, under the same number. */
  private TestStore store(String name, Set<String> ties, boolean directed) {
    List<String> lines = new ArrayList<>(ties);
    IntStream.range(0, PEOPLE).forEach(person -> lines.add(person + "," + person));
    Inputs inputs = Inputs.ofEdges(Tables.write(folder.resolve(name + ".csv"), lines));
    return TestStore.of(folder.resolve(name), inputs.withDirected(directed));
  }

  private static float[] features(LinkGraph graph, int source, int target) {
    float[] values = new float[PairFeatures.width(LinkMethod.KITH, graph)];
    Pair pair = new Pair(graph);
    pair.moveTo(source, target);
    PairFeatures.of(LinkMethod.KITH, pair).write(new FeatureRow().moveTo(values, 0));
    return values;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aHiddenTieLeavesNoTrace(boolean directed) {
    Random random = new Random(1);
    Set<String> ties = new LinkedHashSet<>();
    while (ties.size() < 160) {
      int a = random.nextInt(PEOPLE);
      int b = (a + 1 + random.nextInt(6)) % PEOPLE;
      ties.add(directed && random.nextBoolean() ? b + "," + a : a + "," + b);
    }
    try (TestStore whole = store("whole", ties, directed)) {
      int[] everyone = IntStream.range(0, PEOPLE).toArray();
      Round round = new Round(LinkGraph.of(whole.job()), 30, Negatives.TWO_HOP, everyone, 1);
      Set<String> rest = new LinkedHashSet<>(ties);
      for (int i = 0; i < round.size(); i++) {
        boolean was =
            rest.remove(round.source(i) + "," + round.target(i))
                || (!directed && rest.remove(round.target(i) + "," + round.source(i)));
        assertThat(round.isTie(i)).isEqualTo(was);
      }
      assertThat(round.size()).isEqualTo(60);
      try (TestStore without = store("without", rest, directed)) {
        LinkGraph truth = LinkGraph.of(without.job());
        for (int i = 0; i < round.size(); i++) {
          assertThat(features(round.view, round.source(i), round.target(i)))
              .containsExactly(features(truth, round.source(i), round.target(i)), within(1e-5f));
        }
      }
    }
  }

  @Test
  void onAPathNoPairIsInTwoFoldsAndNoHeldOutTieInItsGraph() {
    Path edges = Tables.write(folder.resolve("path.csv"), "0,1", "1,2", "2,3");
    try (TestStore path = TestStore.of(folder, Inputs.ofEdges(edges))) {
      LinkGraph whole = LinkGraph.of(path.job());
      Map<Set<Integer>, Integer> folds = new HashMap<>();
      for (int seed = 0; seed < 100; seed++) {
        Round round = new Round(whole, 1, Negatives.RANDOM, new int[] {0, 1, 2, 3}, seed);
        for (int i = 0; i < round.size(); i++) {
          int source = round.source(i);
          int target = round.target(i);
          assertThat(round.isTie(i)).isEqualTo(Math.abs(source - target) == 1);
          assertThat(round.view.way(source, target)).isZero();
          assertThat(folds.putIfAbsent(Set.of(source, target), round.fold(i)))
              .isIn(null, round.fold(i));
        }
      }
      assertThat(folds).hasSize(6);
    }
  }
}
