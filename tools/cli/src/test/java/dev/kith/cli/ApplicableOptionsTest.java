package dev.kith.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApplicableOptionsTest {
  private static final String INPUTS = " --edges ./missing.csv --labels ./missing.csv";

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          train --model ./m --method probwp --without cross | --without cross
          train --model ./m --without votes,cross | --without cross
          train --model ./m --method casm --without votes | --without votes
          train --model ./m --method casm --sequence-model lstm-max --without cross | --without cross
          train --model ./m --method xgboost --divider auto | --divider
          train --model ./m --method locec-xgb --matrix-rows 20 | --matrix-rows
          train --model ./m --without comm-cnn --matrix-rows 5 | --matrix-rows
          run --out ./o --sequence-model casm | --sequence-model
          run --out ./o --method economix --rules ./r | --rules
          run --out ./o --method group-names --rules ./r --decide likeliest | --decide
          evaluate --methods probwp,xgboost --divider louvain | --divider
          evaluate --methods kith,probwp --method casm | --method or --methods
          estimate --method casm --divider louvain | --divider
          """)
  void rejectsAnOptionThatNoSelectedMethodHas(String command, String expectedText) {
    Outcome.of(directory, command + INPUTS).failed(2, expectedText);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "evaluate --methods probwp,locec-cnn --divider louvain --matrix-rows 5",
        "evaluate --methods kith,casm --without votes,cross",
        "train --model ./m --method casm --sequence-model attention-only --without user-attention"
      })
  void proceedsToTheInputsIfSomeMethodHasTheOption(String command) {
    Outcome.of(directory, command + INPUTS).failed(3, "missing.csv");
  }
}
