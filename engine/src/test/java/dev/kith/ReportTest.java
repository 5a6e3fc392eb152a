package dev.kith;

import static dev.kith.testing.PageContent.objects;
import static dev.kith.testing.PageContent.strings;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import dev.kith.api.CommunityOptions;
import dev.kith.api.Diagnostics;
import dev.kith.api.Divider;
import dev.kith.api.PredictOptions;
import dev.kith.api.ReportOptions;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.UsageException;
import dev.kith.testing.Browser;
import dev.kith.testing.PageContent;
import dev.kith.testing.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report's figures against the tables they come from, and the page in a browser. */
class ReportTest {
  private static final Offset<Double> ROUNDING = within(1e-4);

  // Every id, one type, and one column's name and values hold markup or a chart's template.
  private static final String ID = "<img src=x onerror=alert(1)>{a|b}#";
  private static final String TYPE = "</script><b id=bold>{c}&amp;";
  private static final String KIND = "<i id=bold>likes";
  private static final String SEX = "<u id=bold>";

  @TempDir static Path folder;
  private static Kith kith;
  private static SocialGraph graph;
  private static Model model;
  private static Map<String, Map<String, String>> edges;
  private static List<Map<String, String>> labels;
  private static List<Map<String, String>> predictions;
  private static PageContent page;

  @BeforeAll
  static void classifyAndReport() {
    Tables.generate(folder, 9000, 3, options -> options.withSurveyShare(0.15));
    edit("edges.csv", row -> row.replaceAll("^(\\d+),(\\d+)", ID + "$1," + ID + "$2"));
    edit("edges.csv", row -> row.replace("like_picture", KIND));
    edit("nodes.csv", row -> row.replaceAll("^\\d+", ID + "$0").replaceAll("(?i),f\\b", "," + SEX));
    edit("labels.csv", row -> row.replaceAll("\\d+", ID + "$0").replace("family", TYPE));
    edges = Tables.byPair(folder.resolve("edges.csv"));
    labels = Tables.rows(folder.resolve("labels.csv"));
    kith = Kith.start(Settings.defaults().withTempDir(folder));
    graph = kith.ingest(Tables.inputs(folder).withEvents(writeEvents()));
    LabelSet known = graph.readLabels(folder.resolve("labels.csv"), ReadOptions.DEFAULTS);
    model = graph.train(known, TrainOptions.DEFAULTS);
    graph.predict(model, known, PredictOptions.to(folder.resolve("predictions.csv")));
    predictions = Tables.rows(folder.resolve("predictions.csv"));
    page = PageContent.of(report("report.html", List.of()));
  }

  @AfterAll
  static void close() {
    graph.close();
    kith.close();
  }

  private static void edit(String file, UnaryOperator<String> change) {
    Path path = folder.resolve(file);
    Tables.write(path, Tables.lines(path).stream().map(change).toList());
  }

  /** Colleagues send 8.8 on one Monday and 52 twice on a Friday. One other tie sends a secret. */
  private static Path writeEvents() {
    List<String> rows = new ArrayList<>(List.of("source,target,time,amount"));
    for (Map<String, String> label : labelsOf("colleague").toList()) {
      String pair = label.get("source") + "," + label.get("target");
      rows.add(pair + ",2024-01-01T09:00:00Z,8.8");
      rows.add(pair + ",2024-01-05T17:00:00Z,52");
      rows.add(pair + ",2024-01-05T18:00:00Z,52.00");
    }
    String pair = Tables.pair(labelsOf("schoolmate").findFirst().orElseThrow());
    IntStream.range(10, 60).forEach(i -> rows.add(pair + ",2024-01-03T09:" + i + ":00Z,4321.09"));
    return Tables.write(folder.resolve("events.csv"), rows);
  }

  private static Stream<Map<String, String>> labelsOf(String type) {
    return labels.stream().filter(label -> label.get("type").equals(type));
  }

  private static Path report(String name, List<String> people) {
    try (ClassifiedGraph classified = graph.classified(model)) {
      classified.report(ReportOptions.to(folder.resolve(name)).withPeople(people));
    }
    return folder.resolve(name);
  }

  private static double share(Stream<Map<String, String>> rows, Predicate<Map<String, String>> is) {
    return rows.mapToInt(row -> is.test(row) ? 1 : 0).average().orElseThrow();
  }

  private static Stream<Map<String, String>> edgesOf(String type) {
    return labelsOf(type).map(label -> edges.get(Tables.pair(label)));
  }

  private static List<String> friendsOf(String id) {
    return edges.values().stream()
        .filter(edge -> edge.get("source").equals(id) || edge.get("target").equals(id))
        .map(edge -> edge.get(edge.get("source").equals(id) ? "target" : "source"))
        .toList();
  }

  @Test
  void theDataAreThoseOfTheLabelledTies() {
    assertThat(page.value("Types among the labels", "Labels", TYPE))
        .isCloseTo(share(labels.stream(), row -> row.get("type").equals(TYPE)), ROUNDING);
    assertThat(page.value("Interactions/Ties with any", KIND, "colleague"))
        .isCloseTo(share(edgesOf("colleague"), row -> !row.get(KIND).equals("0")), ROUNDING);
    assertThat(page.value("Common groups", "schoolmate", "1"))
        .isCloseTo(share(edgesOf("schoolmate"), row -> row.get("groups").equals("1")), ROUNDING);
    Predicate<Map<String, String>> silent =
        row ->
            row.keySet().stream()
                .filter(column -> !List.of("source", "target", "groups").contains(column))
                .allMatch(column -> row.get(column).equals("0"));
    assertThat(page.value("Pairs that never interact", "Never interact", TYPE))
        .isCloseTo(share(edgesOf(TYPE), silent), ROUNDING);
    assertThat(page.value("Pairs that never interact", "Never interact", "colleague")).isZero();
  }

  @Test
  void sizesAreThoseOfTheEdgesAndTheCommunities() {
    graph.communities(CommunityOptions.to(folder.resolve("communities.csv")));
    List<Map<String, String>> members = Tables.rows(folder.resolve("communities.csv"));
    assertThat(page.value("Friends per person", "People", "10–19"))
        .isCloseTo(shareSized(members.stream().map(row -> row.get("ego")), 10, 19), ROUNDING);
    assertThat(page.value("Sizes of local communities", "Communities", "3–4"))
        .isCloseTo(
            shareSized(
                members.stream().map(row -> row.get("ego") + "/" + row.get("community")), 3, 4),
            ROUNDING);
  }

  private static double shareSized(Stream<String> keys, int least, int most) {
    return keys.collect(groupingBy(key -> key, counting())).values().stream()
        .mapToInt(size -> size >= least && size <= most ? 1 : 0)
        .average()
        .orElseThrow();
  }

  @Test
  void eventsAreCountedByTypeAndSender() {
    assertThat(page.value("Events per tie", "Events", "colleague")).isEqualTo(3);
    assertThat(page.value("Amount per event", "Median", "colleague")).isEqualTo(52);
    assertThat(page.value("Amount per event", "Mean", "colleague")).isEqualTo(37.6);
    assertThat(page.value("Amounts/Commonest amounts", "colleague", "52"))
        .isCloseTo(2 / 3.0, ROUNDING);
    assertThat(page.value("Dates/Day", "colleague", "2024-01-01")).isCloseTo(1 / 3.0, ROUNDING);
    assertThat(page.value("Dates/Weekday", "colleague", "Fri")).isCloseTo(2 / 3.0, ROUNDING);
    Map<String, String> sexes =
        Tables.rows(folder.resolve("nodes.csv")).stream()
            .collect(toMap(row -> row.get("id"), row -> row.get("sex")));
    Stream<Map<String, String>> known =
        Tables.rows(folder.resolve("events.csv")).stream()
            .filter(e ->
                !sexes.get(e.get("source")).isEmpty() && !sexes.get(e.get("target")).isEmpty());
    assertThat(page.value("Who sends to whom/sex", SEX, "m"))
        .isCloseTo(
            share(
                known,
                e ->
                    sexes.get(e.get("source")).equals(SEX)
                        && sexes.get(e.get("target")).equals("m")),
            ROUNDING);
  }

  @Test
  void theResultIsThatOfThePredictions() {
    for (String type : model.info().types()) {
      assertThat(page.value("Predicted types", "Ties", type))
          .isCloseTo(share(predictions.stream(), row -> row.get("type").equals(type)), ROUNDING);
    }
    double confidence =
        predictions.stream()
            .filter(row -> row.get("given").equals("false") && row.get("type").equals(TYPE))
            .mapToDouble(row -> Double.parseDouble(row.get("confidence")))
            .average()
            .orElseThrow();
    assertThat(page.value("Confidence by type", "Confidence", TYPE))
        .isCloseTo(confidence, within(1e-3));
    assertThat(page.value("Time per phase", "Time", "Training the first stage")).isPositive();
  }

  @Test
  void theGroupThatTellsTheTypesMattersMost(@TempDir Path other) {
    List<String> rows = new ArrayList<>(List.of("source,target,noise,signal"));
    List<String> types = new ArrayList<>(List.of("source,target,type"));
    Random random = new Random(1);
    for (int i = 0; i < 1200; i++) {
      int signal = random.nextInt(2);
      rows.add("%d,%d,%d,%d".formatted(2 * i, 2 * i + 1, 100 * random.nextInt(2), signal));
      types.add("%d,%d,t%d".formatted(2 * i, 2 * i + 1, signal));
    }
    try (SocialGraph pairs =
        kith.ingest(Inputs.ofEdges(Tables.write(other.resolve("e.csv"), rows)))) {
      LabelSet known =
          pairs.readLabels(Tables.write(other.resolve("l.csv"), types), ReadOptions.DEFAULTS);
      TrainOptions plain = TrainOptions.DEFAULTS.withEvidence(Set.of());
      Diagnostics diagnostics = pairs.train(known, plain).info().diagnostics();
      List<Diagnostics.Importance> first =
          diagnostics.importance().stream()
              .filter(group -> group.network().equals("First stage"))
              .filter(group -> group.group().startsWith("interactions: "))
              .sorted(Comparator.comparing(Diagnostics.Importance::group))
              .toList();
      assertThat(first.get(0).macroF1Lost()).as("noise").isCloseTo(0, within(0.02));
      assertThat(first.get(1).macroF1Lost()).as("signal").isGreaterThan(0.1);
      List<Double> losses = diagnostics.curves().getFirst().losses();
      assertThat(losses.getLast()).isLessThan(losses.getFirst() / 2);
    }
  }

  @Test
  void byDefaultItExposesNobody() {
    assertThat(page.json().toString()).doesNotContain("onerror", "4321", folder.toString());
    assertThat(page.value("Amount per event", "Mean", "schoolmate")).isNaN();
    assertThat(page.value("Dates/Day", "schoolmate", "2024-01-03")).isNaN();
    assertThat(objects(page.content("One person's friends"))).hasSize(6);
  }

  @Test
  void namedPeopleAreDrawnWithTheirFriendsAndPredictions() {
    String ego = predictions.getFirst().get("source");
    PageContent named = PageContent.of(report("named.html", List.of(ego)));
    Map<String, Map<String, String>> byPair = Tables.byPair(folder.resolve("predictions.csv"));
    JsonObject picture = named.content("One person's friends/" + ego).getAsJsonObject();
    List<String> friends =
        objects(picture.get("friends")).map(f -> f.get("name").getAsString()).toList();
    assertThat(friends).containsExactlyInAnyOrderElementsOf(friendsOf(ego));
    assertThat(objects(picture.get("friends")))
        .allSatisfy(friend -> {
          String pair =
              Tables.pair(Map.of("source", ego, "target", friend.get("name").getAsString()));
          assertThat(friend.get("type").getAsString()).isEqualTo(byPair.get(pair).get("type"));
        });
    long ends =
        friends.stream().flatMap(f -> friendsOf(f).stream()).filter(friends::contains).count();
    assertThat(strings(picture.get("links"))).hasSize((int) ends);
  }

  @Test
  void strangersCrowdsAndInputsAreRefused() {
    assertThatThrownBy(() -> report("no.html", List.of("nobody")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("nobody");
    assertThatThrownBy(
            () -> report("no.html", IntStream.range(0, 31).mapToObj(i -> ID + i).toList()))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("at most 30");
    assertThatThrownBy(() -> report("labels.csv", List.of())).isInstanceOf(UsageException.class);
    assertThat(folder.resolve("no.html")).doesNotExist();
  }

  @Test
  void aLargeGraphIsSampledAndItsReportIsNoLarger(@TempDir Path other) throws IOException {
    Path small = Files.createDirectory(other.resolve("small"));
    Model plain;
    try (SocialGraph few = kith.ingest(Tables.generate(small, 4000, 1))) {
      plain =
          few.train(
              few.readLabels(small.resolve("labels.csv"), ReadOptions.DEFAULTS),
              TrainOptions.DEFAULTS.withDivider(Divider.LOUVAIN).withEvidence(Set.of()));
    }
    Path out = other.resolve("large.html");
    try (SocialGraph many = kith.ingest(Tables.generate(other, 400_000, 2))) {
      Map<String, Long> rows =
          many.predict(plain, PredictOptions.to(other.resolve("p.csv"))).rowsByType();
      try (ClassifiedGraph classified = many.classified(plain)) {
        classified.report(ReportOptions.to(out));
      }
      PageContent large = PageContent.of(out);
      rows.forEach((type, count) ->
          assertThat(large.value("Predicted types", "Ties", type))
              .isCloseTo(count / 400_000.0, within(0.01)));
      assertThat(large.lead("Result")).contains("random sample");
      assertThat(large.lead("Data")).contains("a sample of", "as the model typed them");
      assertThat(large.json().toString()).hasSizeLessThan(150_000);
    }
  }

  @Test
  void inChromiumEverythingIsDrawnOfflineAndMarkupStaysText() {
    String ego = predictions.getFirst().get("source");
    Path named = report("browsed.html", List.of(ego, ID + 7));
    try (Browser browser = new Browser()) {
      for (int width : new int[] {1280, 360}) {
        browser.open(named, width);
        assertThat(
                browser.run("return [...document.querySelectorAll('h2')].map(h => h.innerText);"))
            .isEqualTo(List.of("Data", "Events", "Model", "Result", "Ego networks"));
        Object faults =
            browser.run(
                """
                const faults = [];
                for (const button of [...document.querySelectorAll('button')].reverse()) {
                  button.click();
                  await drawn();
                  for (const chart of document.querySelectorAll('.chart')) {
                    if (!chart.querySelector('svg path')) faults.push('not drawn: ' + button.innerText);
                  }
                  if (document.documentElement.scrollWidth > innerWidth) faults.push('too wide: ' + button.innerText);
                  if (/NaN|undefined|null/.test(document.querySelector('main').textContent)) faults.push('not a figure: ' + button.innerText);
                }
                return faults;
                """);
        assertThat(faults).isEqualTo(List.of());
        browser.hover("return [...document.querySelectorAll('#ego-networks .chart path')].at(-1);");
        assertThat(browser.run("return document.querySelector('#ego-networks .tip').textContent;"))
            .asString()
            .contains(ID, "Tightness");
        assertThat(browser.run("return document.body.innerText;"))
            .asString()
            .contains(ego, TYPE, KIND);
        assertThat(browser.run("return document.querySelectorAll('img, #bold').length;"))
            .isEqualTo(0L);
        browser.assertQuietAndOffline(named);
      }
    }
  }
}
