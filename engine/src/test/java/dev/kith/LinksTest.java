package dev.kith;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.api.LinkMethod;
import dev.kith.api.LinkModelInfo;
import dev.kith.api.LinkOptions;
import dev.kith.api.LinkOptions.Classifier;
import dev.kith.api.LinkOptions.Negatives;
import dev.kith.api.LinkSummary;
import dev.kith.api.Settings;
import dev.kith.api.SuggestOptions;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.testing.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinksTest {
  private static final LinkOptions TRIADIC = LinkOptions.DEFAULTS.withMethod(LinkMethod.TRIADIC);

  @TempDir Path folder;
  private Kith kith;
  private Path out;

  @BeforeEach
  void start() {
    kith = Kith.start(Settings.defaults().withTempDir(folder));
    out = folder.resolve("out.csv");
  }

  @AfterEach
  void close() {
    kith.close();
  }

  private Links links(List<String> edges, boolean directed) {
    Path file = Tables.write(folder.resolve("graph.csv"), edges);
    return kith.ingest(Inputs.ofEdges(file).withDirected(directed)).links();
  }

  private List<Double> scores(Links links, LinkModel model, List<String> pairs) {
    links.score(model, Tables.write(folder.resolve("pairs.csv"), pairs), ReadOptions.DEFAULTS, out);
    return Tables.rows(out).stream().map(row -> Double.valueOf(row.get("score"))).toList();
  }

  /** Person 0 is a hub, whose list is searched. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void formulasMatchTheirDefinitions(boolean directed) {
    Random random = new Random(1);
    Map<Integer, Set<Integer>> outs = new HashMap<>();
    Map<Integer, Set<Integer>> ins = directed ? new HashMap<>() : outs;
    List<String> edges = new ArrayList<>();
    for (int i = 0; i < 5400; i++) {
      int a = i < 400 ? random.nextInt(40) : 0;
      int b = i < 400 ? (a + 1 + random.nextInt(39)) % 40 : i - 380;
      outs.computeIfAbsent(a, _ -> new HashSet<>()).add(b);
      ins.computeIfAbsent(b, _ -> new HashSet<>()).add(a);
      edges.add(a + "," + b);
    }
    Links links = links(edges, directed);
    List<String> pairs =
        IntStream.range(0, 1600)
            .filter(i -> i / 40 != i % 40)
            .mapToObj(i -> i / 40 + "," + i % 40)
            .toList();
    for (LinkMethod method : LinkMethod.values()) {
      if (method.learns()) {
        continue;
      }
      List<Double> scores = scores(links, links.train(TRIADIC.withMethod(method)), pairs);
      for (int i = 0; i < pairs.size(); i++) {
        String[] ends = pairs.get(i).split(",", -1);
        Set<Integer> from = outs.get(Integer.valueOf(ends[0]));
        Set<Integer> to = ins.get(Integer.valueOf(ends[1]));
        double[] degrees =
            to.stream()
                .filter(from::contains)
                .mapToDouble(w -> outs.get(w).size() + (directed ? ins.get(w).size() : 0))
                .toArray();
        double expected =
            switch (method) {
              case COMMON_NEIGHBOURS -> degrees.length;
              case ADAMIC_ADAR -> Arrays.stream(degrees).map(d -> 1 / Math.log(d)).sum();
              case RESOURCE_ALLOCATION -> Arrays.stream(degrees).map(d -> 1 / d).sum();
              case JACCARD -> degrees.length / (double) (from.size() + to.size() - degrees.length);
              default -> (double) from.size() * to.size();
            };
        assertThat(scores.get(i))
            .as("%s of %s", method, pairs.get(i))
            .isCloseTo(expected, within(1e-5));
      }
    }
  }

  /** Splits a generated network into a graph and every tenth edge. */
  private Links withHeldOut(List<String> heldOut) {
    Tables.generate(folder, 4000, 1, options -> options.withSurveyShare(0.3));
    List<String> edges = new ArrayList<>();
    for (Map<String, String> edge : Tables.rows(folder.resolve("edges.csv"))) {
      ((edges.size() + heldOut.size()) % 10 == 0 ? heldOut : edges).add(Tables.pair(edge));
    }
    return links(edges, false);
  }

  @Test
  void heldOutTiesOutscoreRandomPairsAsOftenAsTrainingSays() {
    List<String> ties = new ArrayList<>();
    Links links = withHeldOut(ties);
    Set<String> all = Tables.byPair(folder.resolve("edges.csv")).keySet();
    Random random = new Random(1);
    List<String> others =
        random
            .ints(400, 0, 300 * 300)
            .mapToObj(i -> Tables.pair(Map.of("source", "" + i / 300, "target", "" + i % 300)))
            .filter(pair -> !all.contains(pair))
            .toList();
    for (LinkOptions options :
        List.of(LinkOptions.DEFAULTS, TRIADIC, TRIADIC.withClassifier(Classifier.LOGISTIC))) {
      kith.save(links.train(options), folder.resolve("model-" + options.hashCode()));
      LinkModel model = kith.loadLinkModel(folder.resolve("model-" + options.hashCode()));
      List<Double> low = scores(links, model, others);
      List<Double> high = scores(links, model, ties);
      double auc =
          high.stream()
              .flatMap(yes -> low.stream().map(no -> (1 + Math.signum(yes - no)) / 2))
              .mapToDouble(win -> win)
              .average()
              .orElseThrow();
      LinkModelInfo.HeldOut said = model.info().heldOut();
      assertThat(auc)
          .isGreaterThan(said.degrees().auc() + 0.1)
          .isCloseTo(said.model().auc(), within(0.03));
      List<String> turned = ties.stream().map(tie -> tie.replaceAll("(.*),(.*)", "$2,$1")).toList();
      assertThat(scores(links, model, turned)).isEqualTo(high);
    }
  }

  @Test
  void suggestionsAreNewFindHeldOutTiesAndTellTheirTypes() {
    List<String> ties = new ArrayList<>();
    Links links = withHeldOut(ties);
    SocialGraph graph = kith.ingest(Inputs.ofEdges(folder.resolve("graph.csv")));
    LabelSet labels = graph.readLabels(folder.resolve("labels.csv"), ReadOptions.DEFAULTS);
    LinkModel model = links.train(TRIADIC.withNegatives(Negatives.TWO_HOP));
    try (ClassifiedGraph types =
        graph.classified(graph.train(labels, TrainOptions.DEFAULTS), labels)) {
      links.suggest(model, SuggestOptions.to(out, 3), types);
    }
    List<Map<String, String>> rows = Tables.rows(out);
    assertThat(rows)
        .map(Tables::pair)
        .doesNotContainAnyElementsOf(Tables.lines(folder.resolve("graph.csv")));
    assertThat(rows.stream().collect(groupingBy(row -> row.get("source"))).values())
        .allSatisfy(own ->
            assertThat(own)
                .hasSizeLessThan(4)
                .map(row -> -Double.parseDouble(row.get("score")))
                .isSorted());
    Map<String, Map<String, String>> truth =
        new HashMap<>(Tables.byPair(folder.resolve("truth.csv")));
    truth.putAll(Tables.byPair(folder.resolve("labels.csv")));
    List<Map<String, String>> found =
        rows.stream().filter(row -> ties.contains(Tables.pair(row))).toList();
    assertThat(found).hasSizeGreaterThan(rows.size() / 10);
    assertThat(found)
        .filteredOn(row -> row.get("type").equals(truth.get(Tables.pair(row)).get("type")))
        .hasSizeGreaterThan(3 * found.size() / 4);

    try (Kith alone = Kith.start(Settings.defaults().withThreads(1).withTempDir(folder))) {
      Links again = alone.ingest(Inputs.ofEdges(folder.resolve("graph.csv"))).links();
      again.suggest(
          again.train(model.info().options()), SuggestOptions.to(folder.resolve("one.csv"), 3));
    }
    assertThat(Tables.lines(out))
        .map(row -> row.replaceFirst("(,[^,]*){2}$", ""))
        .isEqualTo(Tables.lines(folder.resolve("one.csv")));
  }

  @Test
  void theReportsOwnLayoutKeepsItsIdsAndStrangersHaveNoTies() {
    Path follows = Tables.write(folder.resolve("train.adjlist"), "1\t2\t3", "2\t4", "3\t4", "5");
    Path asked =
        Tables.write(
            folder.resolve("test.txt"),
            "Id\tSource\tSink",
            "7\t1\t4",
            "8\t4\t1",
            "9\t1\tx",
            "10\t1\t2");
    Links links = kith.ingest(Inputs.ofEdges(follows).withDirected(true)).links();
    LinkModel model = links.train(TRIADIC.withMethod(LinkMethod.COMMON_NEIGHBOURS));
    assertThat(links.score(model, asked, ReadOptions.DEFAULTS, out))
        .isEqualTo(new LinkSummary(4, 1, 1));
    assertThat(Tables.lines(out))
        .containsExactly("source,target,score,Id", "1,4,2,7", "4,1,0,8", "1,x,0,9", "1,2,0,10");
  }

  @Test
  void aTieIsScoredAsIfItWereMissing() {
    List<String> rest = List.of("1,2", "2,3", "3,4", "4,1", "4,5", "5,6");
    Links without = links(rest, false);
    LinkModel model = without.train(LinkOptions.DEFAULTS);
    List<String> with = new ArrayList<>(rest);
    with.add("1,3");
    assertThat(scores(links(with, false), model, List.of("1,3", "2,2")))
        .containsExactly(scores(without, model, List.of("1,3")).getFirst(), 0.0);
    assertThatThrownBy(() -> scores(links(with, true), model, List.of("1,3")))
        .hasMessageContaining("--directed");
  }

  @Test
  void aCompleteGraphHasNoNegatives() {
    Links complete = links(List.of("1,2", "1,3", "2,3"), false);
    for (Negatives negatives : Negatives.values()) {
      assertThatThrownBy(() -> complete.train(TRIADIC.withNegatives(negatives)))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("no negatives");
    }
  }
}
