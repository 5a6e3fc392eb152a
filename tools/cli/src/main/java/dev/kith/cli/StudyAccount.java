package dev.kith.cli;

import dev.kith.api.Method;
import dev.kith.api.Scores;
import dev.kith.api.Study;
import dev.kith.api.Study.Trial;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/** A study as tables. */
final class StudyAccount {
  private StudyAccount() {}

  static String of(Study study) {
    StringJoiner parts = new StringJoiner("\n\n");
    TextTable ties = new TextTable();
    ties.add("", "macro-F1", "spread", "95% interval", "accuracy", "time");
    for (Trial trial : study.methods()) {
      ties.add(
          trial.method().toString(),
          Text.score(trial.result().scores().macroF1()),
          Text.score(trial.result().spread()),
          ScoreAccount.interval(trial.result().macroF1()),
          Text.score(trial.result().scores().accuracy()),
          Text.duration(Duration.ofMillis(Math.round(1000 * trial.seconds()))));
    }
    parts.add("Ties, with the standard deviation of macro-F1 over the folds:\n" + ties);
    for (Trial trial : study.methods()) {
      parts.add("Ties by " + trial.method() + ":\n" + ScoreAccount.brief(trial.result().scores()));
    }
    for (Trial trial : study.methods()) {
      Scores communities = trial.result().communities();
      if (communities != null) {
        parts.add("Communities by " + trial.method() + ":\n" + ScoreAccount.brief(communities));
      }
    }
    if (!study.byLabelShare().isEmpty()) {
      parts.add(
          "Macro-F1 by the share of labels used:\n"
              + sweep(study.byLabelShare(), trial -> Text.percent(trial.labelShare())));
    }
    if (!study.byMatrixRows().isEmpty()) {
      parts.add(
          "Macro-F1 by k:\n"
              + sweep(study.byMatrixRows(), trial -> Objects.toString(trial.matrixRows())));
    }
    return parts.toString();
  }

  private static TextTable sweep(List<Trial> trials, Function<Trial, String> setting) {
    TextTable table = new TextTable();
    table.add(Stream.concat(Stream.of(""), trials.stream().map(setting).distinct()).toList());
    for (Method method : trials.stream().map(Trial::method).distinct().toList()) {
      Stream<String> scores =
          trials.stream()
              .filter(trial -> trial.method() == method)
              .map(trial -> Text.score(trial.result().scores().macroF1()));
      table.add(Stream.concat(Stream.of(method.toString()), scores).toList());
    }
    return table;
  }
}
