package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Graphs on which rejection sampling of negatives rejects nearly every pair. */
@Timeout(120)
class DenseLinksTest {
  private static final String SUGGEST =
      "links --edges ./edges.csv --method triadic --top 3 --out ./out.csv -q ";

  @TempDir Path directory;

  private void writeGraph(int nodeCount, BiPredicate<Integer, Integer> hasEdge) throws IOException {
    StringBuilder rows = new StringBuilder("source,target\n");
    for (int source = 0; source < nodeCount; source++) {
      for (int target = source + 1; target < nodeCount; target++) {
        if (hasEdge.test(source, target)) {
          rows.append(source).append(',').append(target).append('\n');
        }
      }
    }
    Files.writeString(directory.resolve("edges.csv"), rows);
  }

  private List<String> suggestPairs() throws IOException {
    Outcome.of(directory, SUGGEST).succeeded();
    return Files.readAllLines(directory.resolve("out.csv")).stream()
        .skip(1)
        .map(row -> row.substring(0, row.lastIndexOf(',')))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--directed"})
  void rejectsAUnionOfCliques(String options) throws IOException {
    writeGraph(120, (source, target) -> source / 80 == target / 80);
    Outcome.of(directory, SUGGEST + options).failed(Failures.BAD_INPUT, "no negatives");
  }

  @Test
  void suggestsTheOnlyMissingEdge() throws IOException {
    writeGraph(80, (source, target) -> source != 3 || target != 7);
    assertThat(suggestPairs()).containsExactly("3,7", "7,3");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20})
  void suggestsWithinTheSidesOfACompleteBipartiteGraph(int leftCount) throws IOException {
    writeGraph(40, (source, target) -> source < leftCount && target >= leftCount);
    assertThat(suggestPairs())
        .hasSize(leftCount == 1 ? 3 * 39 : 3 * 40)
        .map(pair -> pair.split(",", -1))
        .allMatch(ids ->
            (Integer.parseInt(ids[0]) < leftCount) == (Integer.parseInt(ids[1]) < leftCount));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--method jaccard --negatives two-hop",
        "--method jaccard --classifier mlp",
        "--model ./links.model --negatives two-hop"
      })
  void rejectsAnOptionThatDoesNotApply(String options) {
    Outcome.of(directory, "links --edges ./edges.csv --top 3 --out ./out.csv " + options)
        .failed(Failures.USAGE, options.split(" ", -1)[2]);
  }
}
