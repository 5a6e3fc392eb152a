package dev.kith.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.api.Evaluation;
import dev.kith.api.Scores;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.task.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluatorTest {
  private static final String PLAIN = "source,target,type / ";

  @TempDir Path folder;

  private final List<String> notices = new ArrayList<>();
  private final Listener listener =
      new Listener() {
        @Override
        public void notice(String message) {
          notices.add(message);
        }
      };

  private Path table(String name, String lines) throws IOException {
    return Files.write(folder.resolve(name), List.of(lines.split(" / ", -1)));
  }

  private Evaluation evaluate(String predictions, String labels) throws IOException {
    try (Workers workers = new Workers(1, listener)) {
      return Evaluator.evaluate(
          table("p.csv", predictions), table("l.csv", labels), ReadOptions.DEFAULTS, workers);
    }
  }

  @Test
  void scoresNeitherGivenNorMissingPairs() throws IOException {
    Evaluation evaluation =
        evaluate(
            "source,target,type,confidence,given,p_work,p_kin"
                + " / 1,2,kin,0.9,false,0.1,0.9 / 2,1,kin,0.9,false,0.1,0.9"
                + " / 1,3,kin,0.6,false,0.4,0.6"
                + " / 1,4,,0.5,false,0.5,0.5"
                + " / 1,5,kin,1,true,0,1"
                + " / 1,6,,,false,,"
                + " / 007,1,work,1,false,1,0",
            PLAIN + "2,1,KIN / 1,3,work / 1,4,work / 1,5,kin / 1,6,kin / 1,7,work");
    assertThat(List.of(evaluation.labels(), evaluation.given(), evaluation.missing()))
        .containsExactly(6L, 1L, 2L);
    Scores scores = evaluation.scores();
    assertThat(scores.types())
        .containsExactly(
            new Scores.OfType("kin", 0.5, 1, 2 / 3.0, 1), new Scores.OfType("work", 0, 0, 0, 2));
    assertThat(scores.untyped()).isEqualTo(1);
    assertThat(scores.macroAuc()).isEqualTo(1);
    assertThat(scores.crossEntropy()).isCloseTo(-Math.log(0.9 * 0.4 * 0.5) / 3, within(1e-6));
    assertThat(evaluation.subtypes()).isNull();
  }

  @Test
  void takesAnyProgramsTableAndTypesThatNoLabelHas() throws IOException {
    Scores scores =
        evaluate(PLAIN + "ann,bob,kin / bob,cy,club", PLAIN + "bob,ann,kin / bob,cy,work").scores();
    assertThat(scores.macroF1()).isEqualTo(0.5);
    assertThat(scores.confusion()).hasToString("[[0, 0, 0], [0, 1, 0], [1, 0, 0]]");
    assertThat(scores.crossEntropy()).isNull();
  }

  @Test
  void theMajorityOfAPairsLabelsWins() throws IOException {
    Evaluation evaluation =
        evaluate(PLAIN + "1,2,b / 1,3,a", PLAIN + "1,2,a / 2,1,b / 1,2,b / 1,3,a / 3,1,b");
    assertThat(evaluation.labels()).isEqualTo(1);
    assertThat(evaluation.scores().accuracy()).isEqualTo(1);
  }

  @Test
  void aSubtypeIsRightOnlyUnderItsType() throws IOException {
    String header = "source,target,type,subtype / ";
    Scores subtypes =
        evaluate(
                header + "1,2,work,past / 1,3,school,past / 1,4,work,now",
                header + "1,2,work,past / 1,3,work,past / 1,4,work,")
            .subtypes();
    assertThat(subtypes.rows()).isEqualTo(2);
    assertThat(subtypes.accuracy()).isEqualTo(0.5);
  }

  @Test
  void saysWhenTheTablesNameTypesDifferently() throws IOException {
    assertThat(
            evaluate(PLAIN + "1,2,kin / 1,3,work", PLAIN + "1,2,work / 1,3,kin")
                .scores()
                .accuracy())
        .isZero();
    assertThat(notices).isEmpty();
    assertThat(evaluate(PLAIN + "1,2,kin / 1,3,work", PLAIN + "1,2,1 / 1,3,2").scores().accuracy())
        .isZero();
    assertThat(notices).singleElement().asString().contains("no type in common", "'1'", "'kin'");
  }

  @Test
  void refusesWhatCannotBeScored() {
    assertThatThrownBy(() -> evaluate(PLAIN + "1,2,a", PLAIN + "u1,u2,a"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("'u1' and 'u2'");
    assertThatThrownBy(() -> evaluate("source,target,type,p_a / 1,2,a,85", PLAIN + "1,2,a"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("p.csv", "p_a", "probability");
  }
}
