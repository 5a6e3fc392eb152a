package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An explanation names only evidence that the store and the labels hold. */
class ExplainedEvidenceTest {
  @TempDir Path directory;

  @BeforeEach
  void copyTables() throws IOException {
    ReleaseFixtures.copyTo(directory);
  }

  private List<String> explainEdge(String tables, String trainingOptions) {
    String job = " --store ./store --model ./model -q ";
    Outcome.of(directory, "train --labels ./tables/labels.csv " + tables + job + trainingOptions)
        .succeeded();
    JsonObject explanation = Outcome.of(directory, "explain 31 72 --no-labels --json" + job).json();
    JsonObject evidence = explanation.getAsJsonObject("evidence");
    List<JsonObject> reasons =
        evidence.getAsJsonArray("reasons").asList().stream()
            .map(JsonElement::getAsJsonObject)
            .toList();
    assertThat(reasons.stream().mapToDouble(reason -> reason.get("weight").getAsDouble()).sum())
        .isCloseTo(
            explanation.get("confidence").getAsDouble() - evidence.get("typical").getAsDouble(),
            within(1e-3));
    return reasons.stream().map(reason -> reason.get("name").getAsString()).toList();
  }

  @Test
  void namesNoAmountsOrLabelsWhereThereAreNone() {
    assertThat(
            explainEdge("--events ./tables/events.csv --amount-column none", "--without comm-cnn"))
        .contains("number of their events")
        .noneMatch(name -> name.matches(".*(amount|label|groups).*"));
  }

  @Test
  void namesNoAttributesWhereThereAreNone() {
    assertThat(explainEdge("--edges ./tables/edges.csv", "--method xgboost"))
        .containsExactly("their interactions");
  }
}
