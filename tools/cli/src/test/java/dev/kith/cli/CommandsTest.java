package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every command, on one small network. */
class CommandsTest {
  private static final String TABLES = "--edges ./net/edges.csv --nodes ./net/nodes.csv";
  private static final String LABELS = "--labels ./net/labels.csv";

  @TempDir static Path folder;
  private static Outcome firstRun;

  private static Outcome kith(String commandLine) {
    return Outcome.of(folder, commandLine);
  }

  private static List<String> lines(String file) throws IOException {
    return Files.readAllLines(folder.resolve(file));
  }

  @BeforeAll
  static void generateAndRun() {
    kith("generate --edges 6k --degree 24 --survey 0.2 --subtypes --out ./net").succeeded();
    firstRun =
        kith("run "
                + TABLES
                + " "
                + LABELS
                + " --store ./store --model ./run.model --out ./run.csv")
            .succeeded();
  }

  @Test
  void runTypesEveryEdgeAndSaysWhatToExpect() throws IOException {
    assertThat(lines("run.csv"))
        .hasSize(6001)
        .first()
        .asString()
        .startsWith("source,target,type,confidence,given,p_");
    assertThat(firstRun.out()).isEmpty();
    assertThat(firstRun.err())
        .contains(
            "500 people",
            "6,000 edges",
            "near labels",
            "nobody asked",
            "95% interval",
            "majority baseline",
            "Wrote 6,000 rows");
  }

  @Test
  void runEqualsIngestTrainAndPredict() {
    kith("ingest " + TABLES + " --store ./steps").succeeded();
    assertThat(
            kith("train --store ./steps " + LABELS + " --model ./steps.model --threads 3")
                .succeeded()
                .err())
        .contains("macro-F1");
    Outcome predict =
        kith(
            "predict --store ./steps --model ./steps.model "
                + LABELS
                + " --out ./steps.csv --quiet");
    assertThat(predict).isEqualTo(new Outcome(0, "", ""));
    assertThat(folder.resolve("steps.csv")).hasSameBinaryContentAs(folder.resolve("run.csv"));
  }

  @Test
  void aModelWithVotesNeedsAWordAboutLabels() throws IOException {
    String predict = "predict --store ./store --model ./run.model --out ./blind.csv";
    kith(predict).failed(2, "--labels", "--no-labels");
    kith(predict + " --no-labels --both-directions").succeeded();
    assertThat(lines("blind.csv")).hasSize(12_001).noneMatch(row -> row.contains("true"));
  }

  @Test
  void tablesStandInForAStoreAndLeaveNothingBehind(@TempDir Path results) throws IOException {
    kith("communities " + TABLES + " --divider louvain --out " + results.resolve("c.csv"))
        .succeeded();
    try (Stream<Path> left = Files.list(results)) {
      assertThat(left).containsExactly(results.resolve("c.csv"));
    }
    assertThat(Files.readAllLines(results.resolve("c.csv")))
        .hasSize(12_001)
        .startsWith("ego,member,community,tightness");
  }

  @Test
  void infoDescribesStoresAndModels() {
    JsonObject store = kith("info --store ./store --json --verify").json();
    assertThat(store.get("people").getAsInt()).isEqualTo(500);
    assertThat(store.get("edges").getAsInt()).isEqualTo(6000);
    assertThat(kith("info --store ./store").succeeded().out())
        .contains("6,000 edges", "like_picture");
    assertThat(kith("info --model ./run.model").succeeded().out()).contains("family", "macro-F1");
    assertThat(
            kith("info --model ./run.model --json")
                .json()
                .getAsJsonObject("options")
                .get("method")
                .getAsString())
        .isEqualTo("kith");
  }

  @Test
  void estimateTakesAStoreOrCounts() throws IOException {
    JsonObject size =
        kith("estimate --store ./store " + LABELS + " --json").json().getAsJsonObject("size");
    assertThat(size.get("edges").getAsInt()).isEqualTo(6000);
    assertThat(size.get("labels").getAsInt()).isEqualTo(lines("net/labels.csv").size() - 1);
    assertThat(
            kith("estimate --edges 1.1B --people 20M --interactions 3 --labels 2M --types 5")
                .succeeded()
                .out())
        .contains(
            "20,000,000 people",
            "1,100,000,000 edges",
            "3 interaction",
            "2,000,000 labels of 5 types",
            "heap",
            "GiB");
  }

  @Test
  void evaluateScoresPredictions() {
    String evaluate = "evaluate --predictions ./run.csv --labels ./net/truth.csv";
    JsonObject scores = kith(evaluate + " --json").json().getAsJsonObject("scores");
    assertThat(scores.get("macroF1").getAsDouble()).isBetween(0.45, 0.99);
    assertThat(kith(evaluate).succeeded().out())
        .contains("precision", "macro-AUC", "label \\ predicted", "Subtypes", "in-law");
    kith("evaluate --predictions ./run.csv " + LABELS).failed(3, "given");
  }

  @Test
  void evaluateCrossValidates() throws IOException {
    JsonObject result =
        kith("evaluate --store ./store "
                + LABELS
                + " --method locec-xgb --folds 2 --by edge --out ./folds.csv --json")
            .json();
    assertThat(result.getAsJsonObject("scores").get("rows").getAsInt())
        .isEqualTo(lines("net/labels.csv").size() - 1);
    assertThat(lines("folds.csv")).hasSameSizeAs(lines("net/labels.csv"));
  }

  @Test
  void noResultReplacesAnInputOrAnotherResult() throws IOException {
    List<String> labels = lines("net/labels.csv");
    kith("run " + TABLES + " " + LABELS + " --out ./net/../net/labels.csv").failed(2, "labels.csv");
    kith("train " + TABLES + " " + LABELS + " --model ./net/edges.csv").failed(2, "edges.csv");
    kith("run " + TABLES + " " + LABELS + " --out ./same --model ./same").failed(2, "same");
    kith("run " + TABLES + " " + LABELS + " --out ./run.csv/p.csv").failed(2, "not a folder");
    kith("run --store ./store " + LABELS + " --out ./store/p.csv").failed(2, "outside the store");
    assertThat(lines("net/labels.csv")).isEqualTo(labels);
  }

  @Test
  void badInputIsNamedAndLeavesNothing(@TempDir Path results) throws IOException {
    Files.writeString(folder.resolve("bad.csv"), "1,2\n3\n4,5\n");
    kith("communities --edges ./bad.csv --out " + results.resolve("c.csv"))
        .failed(3, "bad.csv", "2");
    Outcome noLabels =
        kith("run " + TABLES + " --labels ./absent.csv --out " + results.resolve("p.csv"));
    noLabels.failed(3, "absent.csv");
    assertThat(noLabels.err()).as("refused before ingest").hasLineCount(1);
    assertThat(results).isEmptyDirectory();
  }

  @Test
  void demoPrintsScoresForEachType() {
    String out = kith("demo --out ./demo").succeeded().out();
    assertThat(out)
        .contains("precision", "recall", "F1", "family", "colleague", "schoolmate")
        .containsPattern("macro-F1 +0\\.[789]");
    assertThat(folder.resolve("demo/predictions.csv")).isNotEmptyFile();
  }

  @Test
  void questionsNeedOnlyTheStoreAndTheModel() throws IOException {
    String about = " --store ./store --model ./run.model";
    kith("predict" + about + " " + LABELS + " --out ./last.csv").succeeded();
    String[] tie =
        lines("last.csv").stream()
            .filter(row -> row.contains("false"))
            .findFirst()
            .orElseThrow()
            .split(",", -1);
    String explain = "explain " + tie[0] + " " + tie[1] + about;
    assertThat(kith(explain).succeeded().out())
        .contains(": " + tie[2], "a typical tie", "tightness");
    assertThat(kith(explain + " --json").json().get("type").getAsString()).isEqualTo(tie[2]);
    kith("explain " + tie[0] + about).failed(2, "TARGET");

    Files.writeString(folder.resolve("seed.txt"), tie[0]);
    kith("audience --seeds ./seed.txt --type " + tie[2] + " --out ./audience.csv" + about)
        .succeeded();
    assertThat(lines("audience.csv")).anyMatch(row -> row.startsWith(tie[1] + ","));
    kith("suggest-labels --top 4 --out ./ask.csv" + about).succeeded();
    assertThat(lines("ask.csv")).hasSize(5).startsWith("id,score,ties");
    assertThat(kith("report --out ./page.html --people ./seed.txt" + about).succeeded().err())
        .contains("It names people.");
  }

  @Test
  void linksAreScoredAndSuggestedByASavedModel() throws IOException {
    String links = "links --store ./store --out ./links.csv ";
    assertThat(
            kith(links + "--top 2 --method triadic --save-model ./links.model").succeeded().err())
        .contains("AUC", "average precision", "resource allocation", "degrees alone");
    List<String> suggested = lines("links.csv");
    Files.copy(folder.resolve("links.csv"), folder.resolve("asked.csv"));
    kith(links + "--pairs ./asked.csv --model ./links.model").succeeded();
    assertThat(lines("links.csv")).map(row -> row.replaceFirst(",[^,]*$", "")).isEqualTo(suggested);
    kith(links + "--top 1 --model ./links.model --with-types ./run.model " + LABELS).succeeded();
    assertThat(lines("links.csv")).startsWith("source,target,score,type,confidence");

    assertThat(kith("info --model ./links.model").succeeded().out()).contains("triadic", "two-hop");
    kith(links + "--top 1 --model ./run.model").failed(3, "model of types");
    kith(links).failed(2, "--pairs", "--top");
  }
}
