package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line as a scheduler uses it. */
class SchedulingTest {
  private static final String PREDICT =
      "predict --store ./store --model ./model --labels ./net/labels.csv ";

  @TempDir static Path folder;
  private static Outcome run;

  private static Outcome kith(String commandLine) {
    return Outcome.of(folder, commandLine);
  }

  private static JsonObject json(String file) throws IOException {
    return JsonParser.parseString(Files.readString(folder.resolve(file))).getAsJsonObject();
  }

  private static List<JsonObject> events(Outcome outcome) {
    return outcome
        .err()
        .lines()
        .map(line -> JsonParser.parseString(line).getAsJsonObject())
        .toList();
  }

  @BeforeAll
  static void generateAndRun() {
    kith("generate --edges 4k --degree 24 --survey 0.2 --out ./net").succeeded();
    run =
        kith("run --edges ./net/edges.csv --labels ./net/labels.csv --store ./store --model ./model"
                + " --out ./whole.csv --progress json --summary ./run.json --threads 3")
            .succeeded();
  }

  @Test
  void everyLineOfProgressIsJson() {
    assertThat(events(run))
        .filteredOn(event -> event.has("phase") && event.get("finished").getAsBoolean())
        .filteredOn(event -> event.get("phase").getAsString().equals("Writing predictions"))
        .singleElement()
        .satisfies(event -> assertThat(event.get("done").getAsInt()).isEqualTo(8000));
  }

  @Test
  void theSummaryHasCountsTimingsAndSettings() throws IOException {
    JsonObject summary = json("run.json");
    JsonObject results = summary.getAsJsonObject("results");
    assertThat(summary.get("exitCode").getAsInt()).isZero();
    assertThat(results.keySet()).containsExactly("graph", "labels", "validation", "predictions");
    assertThat(results.getAsJsonObject("predictions").get("rows").getAsInt()).isEqualTo(4000);
    assertThat(summary.getAsJsonObject("settings").get("threads").getAsInt()).isEqualTo(3);
    assertThat(summary.getAsJsonObject("settings").get("divider").getAsString()).isEqualTo("auto");
    assertThat(summary.get("phases").toString()).contains("Classifying ties", "seconds");
  }

  @Test
  void aFailureIsAnEventAndIsInTheSummary() throws IOException {
    Outcome outcome = kith("info --store ./none --progress json --summary ./failed.json");
    assertThat(events(outcome).getLast().get("event").getAsString()).isEqualTo("error");
    assertThat(json("failed.json").get("exitCode").getAsInt())
        .isEqualTo(outcome.exitCode())
        .isPositive();
    assertThat(json("failed.json").get("error").getAsString()).contains("none");
  }

  @Test
  void aSummaryReplacesNothingOfTheRun() {
    kith(PREDICT + "--out ./p.csv --summary ./model").failed(2, "would replace");
    kith(PREDICT + "--out ./p.csv --summary ./p.csv").failed(2, "would replace");
  }

  @Test
  void shardsFromAFileOfArgumentsGiveTheWholeResult() throws IOException {
    Path arguments =
        Files.write(
            folder.resolve("arguments"),
            List.of(
                "# Shared by all shards",
                "--work '" + folder.resolve("shard work") + "'",
                "--out " + folder.resolve("joined.csv")));
    String command = PREDICT + "@" + arguments + " --pass ";
    List<String> passes = kith("passes --model ./model").succeeded().out().lines().toList();
    for (String pass : passes.subList(0, passes.size() - 1)) {
      kith(command + pass + " --shard 2/2").succeeded();
      kith(command + "rows").failed(3, pass, "1/2");
      kith(command + pass + " --shard 1/2").succeeded();
    }
    kith(command + "rows").succeeded();
    assertThat(folder.resolve("joined.csv")).hasSameBinaryContentAs(folder.resolve("whole.csv"));
  }

  @Test
  void mistakesAreNamed() {
    kith(PREDICT + "--out - --shard 1/2").failed(2, "--pass");
    kith(PREDICT + "--out - --pass rows --shard 0/2").failed(2, "from 1 to 2");
    kith(PREDICT + "--out - --pass rows --shard half").failed(2, "I/N");
    kith(PREDICT + "--out - --pass rows --edges ./net/edges.csv").failed(2, "kith ingest");
    kith(PREDICT + "--out - @absent").failed(2, "absent: no such file");
  }
}
