package dev.kith.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.api.Node2VecOptions;
import dev.kith.storage.api.Inputs;
import dev.kith.testing.Tables;
import dev.kith.testing.TestStore;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WalksTest {
  @TempDir Path folder;
  private final SplittableRandom random = new SplittableRandom(1);

  /** From 0 to 1, a walk can go back, to their common friend 2, or on to 3 or 4. */
  @ParameterizedTest
  @CsvSource({"1,1,", "1,4,calls", "0.25,2,calls", "4,0.5,", "1000000,1000,calls"})
  void stepsFollowTheBiasAndTheWeights(double p, double q, String weights) {
    try (TestStore test =
            TestStore.ofEdges(
                folder, "source,target,calls", "0,1,9", "0,2,1", "1,2,0.01", "1,3,5", "1,4,0");
        Arena arena = Arena.ofShared()) {
      Node2VecOptions options = Node2VecOptions.DEFAULTS.withLength(3).withP(p).withQ(q);
      Walks walks =
          new Walks(
              new StoreGraph(test.store(), weights, true), options, arena, test.job().workers());
      double[] seen = new double[5];
      int[] walk = new int[3];
      for (int i = 0; i < 30_000; i++) {
        walks.sentence(0, random, walk);
        seen[walk[2]] += walk[1] == 1 ? 1 : 0;
      }

      assertAlike(
          seen,
          weights == null
              ? new double[] {1 / p, 0, 1, 1 / q, 1 / q}
              : new double[] {9 / p, 0, 0.01, 5 / q, 0});
    }
  }

  private static void assertAlike(double[] seen, double[] weights) {
    double draws = Arrays.stream(seen).sum();
    for (int i = 0; i < seen.length; i++) {
      double expected = draws * weights[i] / Arrays.stream(weights).sum();
      assertThat(seen[i]).as("item %d", i).isCloseTo(expected, within(5 * Math.sqrt(expected)));
    }
  }

  @Test
  void aliasTablesDrawInProportion() {
    try (Arena arena = Arena.ofConfined()) {
      for (int size = 1; size < 30; size++) {
        double[] weights = random.doubles(size).map(x -> x < 0.2 ? 0 : Math.exp(4 * x)).toArray();
        weights[size / 2] = 3;
        AliasTable table = new AliasTable(size + 7L, arena);
        table.build(7, size, item -> weights[(int) item - 7]);
        double[] seen = new double[size];
        for (int i = 0; i < 20_000; i++) {
          seen[table.draw(7, size, random)]++;
        }
        assertAlike(seen, weights);
      }
    }
  }

  @Test
  void walksStopAtDeadEndsAndStartFromEveryone() {
    Inputs inputs = Inputs.ofEdges(Tables.write(folder.resolve("edges.csv"), "0,1", "1,2", "3,3"));
    try (TestStore test = TestStore.of(folder, inputs.withDirected(true));
        Arena arena = Arena.ofShared()) {
      Walks walks =
          new Walks(
              new StoreGraph(test.store(), null, true),
              Node2VecOptions.DEFAULTS.withQ(2),
              arena,
              test.job().workers());
      Set<List<Integer>> made = new HashSet<>();
      int[] walk = new int[walks.longest()];
      for (long i = 0; i < walks.sentences(); i++) {
        made.add(Arrays.stream(walk, 0, walks.sentence(i, random, walk)).boxed().toList());
      }

      assertThat(made)
          .containsExactlyInAnyOrder(List.of(0, 1, 2), List.of(1, 2), List.of(2), List.of(3));
    }
  }
}
