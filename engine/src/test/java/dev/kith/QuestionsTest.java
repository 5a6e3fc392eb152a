package dev.kith;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.api.Audience;
import dev.kith.api.AudienceOptions;
import dev.kith.api.CommunityOptions;
import dev.kith.api.Explanation;
import dev.kith.api.PredictOptions;
import dev.kith.api.Respondent;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.ReadOptions;
import dev.kith.testing.Browser;
import dev.kith.testing.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Answers about a classified graph, against its table of predictions. */
class QuestionsTest {
  @TempDir static Path folder;
  private static Kith kith;
  private static Model model;
  private static ClassifiedGraph classified;
  private static List<Map<String, String>> rows;

  @BeforeAll
  static void classify() {
    kith = Kith.start(Settings.defaults().withTempDir(folder));
    SocialGraph graph =
        kith.ingest(Tables.generate(folder, 6000, 1, options -> options.withSurveyShare(0.2)));
    LabelSet labels = graph.readLabels(folder.resolve("labels.csv"), ReadOptions.DEFAULTS);
    model = graph.train(labels, TrainOptions.DEFAULTS);
    Path out = folder.resolve("out.csv");
    graph.predict(model, labels, PredictOptions.to(out).withBothDirections(true));
    rows = Tables.rows(out);
    classified = graph.classified(model);
  }

  @AfterAll
  static void close() {
    classified.close();
    kith.close();
  }

  private static Stream<Map<String, String>> tiesOf(String person) {
    return rows.stream().filter(row -> row.get("source").equals(person));
  }

  private static List<Map<String, String>> somePredicted() {
    return rows.stream()
        .filter(row -> row.get("given").equals("false"))
        .skip(500)
        .limit(3)
        .toList();
  }

  @Test
  void anExplanationAgreesWithTheRowAndItsReasonsAddUp() {
    for (Map<String, String> row : somePredicted()) {
      Explanation tie = classified.explain(row.get("source"), row.get("target"));
      assertThat(tie.type()).isEqualTo(row.get("type"));
      assertThat(tie.probabilities())
          .allSatisfy((type, p) ->
              assertThat(p).isCloseTo(Float.valueOf(row.get("p_" + type)), within(1e-4f)));
      double moved =
          tie.evidence().reasons().stream().mapToDouble(Explanation.Reason::weight).sum();
      assertThat(tie.evidence().typical() + moved).isCloseTo(tie.confidence(), within(0.02));
      List<String> friends = tiesOf(tie.target()).map(each -> each.get("target")).toList();
      assertThat(tiesOf(tie.source()).filter(each -> friends.contains(each.get("target"))))
          .hasSize(tie.commonFriends());
      assertThat(tie.sides().getFirst().community().members())
          .extracting(Explanation.Member::id)
          .contains(tie.target());
    }
  }

  @Test
  void aGraphThatWasNeverClassifiedGivesTheSameAnswers() {
    SocialGraph fresh = kith.ingest(Tables.inputs(folder));
    assertThatThrownBy(() -> fresh.classified(model)).hasMessageContaining("--labels");
    LabelSet labels = fresh.readLabels(folder.resolve("labels.csv"), ReadOptions.DEFAULTS);
    Map<String, String> row = somePredicted().getFirst();
    try (ClassifiedGraph computed = fresh.classified(model, labels)) {
      assertThat(computed.explain(row.get("source"), row.get("target")))
          .isEqualTo(classified.explain(row.get("source"), row.get("target")));
    }
  }

  @Test
  void onlyTiesAreExplained() {
    assertThatThrownBy(() -> classified.explain("1", "nobody"))
        .isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> classified.explain("1", "1")).hasMessageContaining("no tie");
  }

  @Test
  void thePageDrawsBothEgoNetworks() {
    Map<String, String> row = somePredicted().getFirst();
    Path page = folder.resolve("tie.html");
    classified.explain(row.get("source"), row.get("target"), page);
    try (Browser browser = new Browser()) {
      browser.open(page, 1200);
      assertThat((String) browser.run("return document.body.innerText;"))
          .contains("The friends of " + row.get("source"), "The friends of " + row.get("target"));
      browser.assertQuietAndOffline(page);
    }
  }

  @Test
  void aCommunityHasTheCommonestTypeOfItsTies() {
    Path out = folder.resolve("communities.csv");
    classified.communities(CommunityOptions.to(out));
    Map<String, List<Map<String, String>>> ties = rows.stream().collect(groupingBy(Tables::pair));
    for (List<Map<String, String>> members :
        Tables.rows(out).stream()
            .collect(groupingBy(row -> row.get("ego") + " " + row.get("community")))
            .values()) {
      Map<String, List<String>> types =
          members.stream()
              .map(
                  row -> Tables.pair(Map.of("source", row.get("ego"), "target", row.get("member"))))
              .map(pair -> ties.get(pair).getFirst().get("type"))
              .collect(groupingBy(type -> type));
      int most = types.values().stream().mapToInt(List::size).max().orElseThrow();
      assertThat(types.get(members.getFirst().get("type"))).hasSize(most);
      assertThat(Double.parseDouble(members.getFirst().get("purity")))
          .isCloseTo((double) most / members.size(), within(1e-4));
    }
  }

  @Test
  void anAudienceIsTheSeedsFamilyAndOwnScoresReorderIt() {
    List<String> seeds = List.of("1", "2", "3", "4", "5");
    AudienceOptions options =
        AudienceOptions.of(Tables.write(folder.resolve("seeds.txt"), seeds), "family");
    Map<String, List<Map<String, String>>> expected =
        seeds.stream()
            .flatMap(QuestionsTest::tiesOf)
            .filter(row -> row.get("type").equals("family") && !seeds.contains(row.get("target")))
            .collect(groupingBy(row -> row.get("target")));
    List<Audience.Member> members = classified.audience(options).members();
    assertThat(members)
        .extracting(Audience.Member::id)
        .containsExactlyInAnyOrderElementsOf(expected.keySet());
    assertThat(members).extracting(member -> -member.score()).isSorted();
    assertThat(members)
        .allSatisfy(member ->
            assertThat(expected.get(member.id()))
                .map(row -> row.get("source"))
                .containsExactlyInAnyOrderElementsOf(member.seeds()));

    String last = members.getLast().id();
    Path scores =
        Tables.write(
            folder.resolve("scores.csv"),
            "id,score",
            members.getFirst().id() + ",0.001",
            last + ",900");
    assertThat(classified.audience(options.withScores(scores).withTop(1)).members())
        .extracting(Audience.Member::id)
        .containsExactly(last);
    assertThatThrownBy(() -> classified.audience(AudienceOptions.of(options.seeds(), "famly")))
        .hasMessageContaining("family");
  }

  @Test
  void thoseToAskHaveOpenTiesOfWhichTheModelIsLessSure() {
    List<Respondent> people = classified.suggestLabels(10, folder.resolve("ask.csv"));
    assertThat(Tables.rows(folder.resolve("ask.csv")))
        .map(row -> row.get("id"))
        .hasSize(10)
        .doesNotHaveDuplicates()
        .isEqualTo(people.stream().map(Respondent::id).toList());
    for (Respondent person : people) {
      assertThat(tiesOf(person.id()).filter(row -> row.get("given").equals("false")))
          .hasSize(person.ties());
    }
    assertThat(confidence(people.stream().flatMap(person -> tiesOf(person.id()))))
        .isLessThan(confidence(rows.stream()) - 0.05);
  }

  private static double confidence(Stream<Map<String, String>> ties) {
    return ties.mapToDouble(row -> Double.parseDouble(row.get("confidence")))
        .average()
        .orElseThrow();
  }
}
