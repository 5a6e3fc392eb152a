package dev.kith.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.api.Divider;
import dev.kith.ego.Division;
import dev.kith.storage.api.Inputs;
import dev.kith.testing.Tables;
import dev.kith.testing.TestStore;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommunityMatricesTest {
  @TempDir Path folder;

  /** The paper's example, with its bridge at member 2, so that tightness reorders the rows. */
  private static final String[] EDGES = {
    "source,target,calls,likes",
    "1,2,9,9",
    "1,3,9,9",
    "1,4,9,9",
    "1,5,9,9",
    "1,6,9,9",
    "2,3,1,0",
    "2,4,3,0",
    "3,4,4,0",
    "2,6,7,7",
    "5,6,0,2"
  };

  private static float[] matrix(TestStore test, int rows, int community) {
    try (Division division = Division.onDemand(test.job(), Divider.GN)) {
      Ego ego = new Ego(new Columns(Encoding.of(test.store()), test.store()), division);
      ego.load(test.person(1));
      CommunityMatrices matrices = new CommunityMatrices(ego, rows);
      float[] cells = new float[matrices.cells()];
      Arrays.fill(cells, Float.NaN);
      matrices.write(community, cells, 0);
      return cells;
    }
  }

  @Test
  void rowsAreSharesOfTheCommunitysInteractionsFromTheTightestDown() {
    try (TestStore test = TestStore.ofEdges(folder, EDGES)) {
      assertThat(matrix(test, 4, 0)).containsExactly(5 / 8f, 0, 7 / 8f, 0, 4 / 8f, 0, 0, 0);
      assertThat(matrix(test, 2, 0)).containsExactly(5 / 8f, 0, 7 / 8f, 0);
      assertThat(matrix(test, 3, 1)).containsExactly(0, 1, 0, 1, 0, 0);
    }
  }

  @Test
  void withNoColumnsTightnessIsTheOneColumn() {
    String[] bare =
        Stream.of(EDGES).skip(1).map(line -> line.substring(0, 3)).toArray(String[]::new);
    try (TestStore test = TestStore.ofEdges(folder, bare)) {
      assertThat(matrix(test, 4, 0)).containsExactly(new float[] {1, 1, 2 / 3f, 0}, within(1e-6f));
    }
  }

  @Test
  void textIsOneHotWithABucketForRareValuesAndZerosForUnknown() {
    Path edges =
        Tables.write(folder.resolve("edges.csv"), "1,2", "1,3", "1,4", "2,3", "2,4", "3,4");
    Stream<String> others = IntStream.range(10, 20).mapToObj(id -> id + ",Oslo");
    Path nodes =
        Tables.write(
            folder.resolve("nodes.csv"),
            Stream.concat(Stream.of("id,city", "2,oslo", "3,Lima", "4,"), others).toList());
    try (TestStore test = TestStore.of(folder, Inputs.ofEdges(edges).withNodes(nodes))) {
      assertThat(matrix(test, 3, 0)).containsExactly(1, 0, 0, 1, 0, 0);
    }
  }
}
