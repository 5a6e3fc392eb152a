package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.api.EmbedOptions;
import dev.kith.api.EmbedSummary;
import dev.kith.api.Node2VecOptions;
import dev.kith.api.Settings;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.UsageException;
import dev.kith.testing.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbedTest {
  private static final Node2VecOptions SMALL =
      Node2VecOptions.DEFAULTS.withDimensions(12).withLength(20).withWindow(4);

  @TempDir Path folder;

  private EmbedSummary embed(List<String> edges, int threads, EmbedOptions options) {
    try (Kith kith = Kith.start(Settings.defaults().withTempDir(folder).withThreads(threads));
        SocialGraph graph =
            kith.ingest(Inputs.ofEdges(Tables.write(folder.resolve("edges.csv"), edges)))) {
      return graph.embed(options);
    }
  }

  private EmbedOptions to(String name) {
    return EmbedOptions.to(folder.resolve(name)).withNode2vec(SMALL);
  }

  private double[][] vectors(String name) {
    return Tables.lines(folder.resolve(name)).stream()
        .skip(1)
        .map(line ->
            Arrays.stream(line.split("[ ,]")).skip(1).mapToDouble(Double::parseDouble).toArray())
        .toArray(double[][]::new);
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }

  @Test
  void findsPlantedGroupsWithTheSameBytesOnAnyThreads() {
    int people = 2400;
    int groups = 8;
    Random random = new Random(1);
    List<String> edges = new ArrayList<>(List.of("source,target,calls"));
    for (int person = 0; person < people; person++) {
      for (int i = 0; i < 4; i++) {
        // Only the weights tell the groups.
        edges.add(person + "," + (person + groups * random.nextInt(1, 300)) % people + ",30");
        edges.add(person + "," + random.nextInt(people) + ",1");
      }
    }
    Node2VecOptions biased = SMALL.withQ(0.5);
    embed(edges, 1, to("one.emb").withWeights("Calls").withNode2vec(biased));
    embed(edges, 3, to("three.csv").withWeights("calls").withNode2vec(biased));

    double[][] vectors = vectors("one.emb");
    assertThat(vectors("three.csv")).isDeepEqualTo(vectors);
    long right =
        IntStream.range(0, people - 1 - groups)
            .filter(p -> dot(vectors[p], vectors[p + groups]) > dot(vectors[p], vectors[p + 1]))
            .count();
    assertThat(right).isGreaterThan(people * 95L / 100);
  }

  @Test
  void hubsAndTheWidestSettingsDoNotDiverge() {
    List<String> edges = new ArrayList<>(List.of("100,101", "101,102", "100,102"));
    IntStream.range(1, 60).forEach(leaf -> edges.add("0," + leaf));
    for (int negatives : new int[] {1, 25}) {
      Node2VecOptions wide = SMALL.withWindow(40).withNegatives(negatives).withLength(100);
      embed(edges, 1, to("wide.csv").withNode2vec(wide));

      assertThat(Arrays.asList(vectors("wide.csv")))
          .allSatisfy(vector -> assertThat(dot(vector, vector)).isBetween(0.01, 100.0));
    }
  }

  @Test
  void word2vecKeepsIdsAsTheyAre() {
    List<String> edges = List.of("source,target", "007,=a", "=a,\"b,c\"", "7,7");

    assertThat(embed(edges, 1, to("v.txt"))).isEqualTo(new EmbedSummary(4, 12, 1));
    List<String> lines = Tables.lines(folder.resolve("v.txt"));
    assertThat(lines.removeFirst()).isEqualTo("4 12");
    assertThat(lines).map(line -> line.split(" ", -1)[0]).containsExactly("7", "007", "=a", "b,c");
    assertThat(lines.getFirst().split(" ", -1)).hasSize(13).containsOnly("7", "0.0000");
  }

  @Test
  void refusesWhatItCannotDo() {
    List<String> edges = List.of("source,target,calls", "ann lee,bob,1");

    assertThatThrownBy(() -> embed(edges, 1, to("v.emb")))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("\"ann lee\"");
    assertThatThrownBy(() -> embed(edges, 1, to("v.csv").withWeights("gifts")))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("only the columns calls");
    assertThat(folder).isDirectoryNotContaining("glob:**/v.*");
  }
}
