package dev.kith.cli;

import dev.kith.api.CrossValidation;
import dev.kith.api.Interval;
import dev.kith.api.LinkModelInfo;
import dev.kith.api.Scores;
import dev.kith.api.SelectionBias;
import dev.kith.api.Validation;
import dev.kith.api.Validation.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Scores, as tables. */
final class ScoreAccount {
  private ScoreAccount() {}

  /** Per type, overall, and the confusion matrix. */
  static String of(Scores scores) {
    return brief(scores) + "\n\n" + confusion(scores);
  }

  static String brief(Scores scores) {
    return byType(scores) + "\n\n" + overall(scores);
  }

  static String of(Validation validation) {
    return addWarnings(
        formatTable(validation), validation.leakingColumns(), validation.selectionBias());
  }

  static String addWarnings(String scores, CrossValidation result) {
    return addWarnings(scores, result.leakingColumns(), result.selectionBias());
  }

  /** Scores are read apart from the notes of their run, so they carry the findings in brief. */
  private static String addWarnings(
      String scores, @Nullable List<String> leakingColumns, @Nullable SelectionBias bias) {
    StringJoiner lines = new StringJoiner("\n");
    lines.add(bias == null || bias.hasSupport() ? scores : "There is no validation score.");
    if (bias != null) {
      lines.add(
          Text.format(
              "Weighted for selection bias in: %s. No score for the %s of unlabelled edges that resemble no label.",
              String.join(", ", bias.features()), Text.percent(bias.unsupportedFraction())));
    }
    if (leakingColumns != null) {
      lines.add("Left out for leaking the labels: " + String.join(", ", leakingColumns) + ".");
    }
    return lines.toString();
  }

  private static String formatTable(Validation validation) {
    List<Estimate> estimates = new ArrayList<>(List.of(validation.nearLabels()));
    List<String> heading = new ArrayList<>(List.of("", "near labels"));
    if (validation.unasked() != null) {
      estimates.add(validation.unasked());
      heading.add("nobody asked");
    }
    TextTable table = new TextTable();
    table.add(heading);
    table.add(row("share of edges", estimates, e -> Text.percent(e.share())));
    table.add(row("labels scored", estimates, e -> Text.count(e.scores().rows())));
    table.add(row("macro-F1", estimates, e -> Text.score(e.scores().macroF1())));
    table.add(row("  95% interval", estimates, e -> interval(e.macroF1())));
    table.add(row("  majority baseline", estimates, e -> Text.score(e.majorityMacroF1())));
    table.add(row("accuracy", estimates, e -> Text.score(e.scores().accuracy())));
    table.add(row("  majority baseline", estimates, e -> Text.score(e.majorityAccuracy())));
    table.add(row("calibration error", estimates, e -> Text.score(e.scores().calibrationError())));
    List<Scores.OfType> types = validation.nearLabels().scores().types();
    for (int i = 0; i < types.size(); i++) {
      int type = i;
      table.add(
          row("F1 of " + types.get(type).type(), estimates, e -> f1(e.scores().types().get(type))));
    }
    return "Validation on held-out labels, for edges near labels and between people nobody asked:\n"
        + table
        + (validation.unasked() == null
            ? "\nThe labels come from too few people to score those whom nobody asked."
            : "");
  }

  static String interval(Interval interval) {
    return Text.score(interval.low()) + "-" + Text.score(interval.high());
  }

  private static String byType(Scores scores) {
    TextTable table = new TextTable();
    table.add("", "precision", "recall", "F1", "labels");
    for (Scores.OfType type : scores.types()) {
      table.add(
          type.type(),
          Text.score(type.precision()),
          type.support() == 0 ? "-" : Text.score(type.recall()),
          f1(type),
          Text.count(type.support()));
    }
    return table.toString();
  }

  private static String overall(Scores scores) {
    TextTable table = new TextTable();
    table.add("macro-F1", Text.score(scores.macroF1()));
    table.add("accuracy", Text.score(scores.accuracy()));
    if (scores.crossEntropy() != null) {
      table.add("macro-AUC", Text.score(scores.macroAuc()));
      table.add("cross-entropy", Text.score(scores.crossEntropy()));
      table.add("calibration error", Text.score(scores.calibrationError()));
    }
    if (scores.untyped() > 0) {
      table.add("untyped, so missed", Text.count(scores.untyped()));
    }
    return table.toString();
  }

  private static String confusion(Scores scores) {
    TextTable table = new TextTable();
    table.add(row("label \\ predicted", scores.types(), Scores.OfType::type));
    for (int type = 0; type < scores.types().size(); type++) {
      table.add(row(scores.types().get(type).type(), scores.confusion().get(type), Text::count));
    }
    return table.toString();
  }

  private static String f1(Scores.OfType type) {
    return type.support() == 0 ? "-" : Text.score(type.f1());
  }

  private static <T> List<String> row(String name, List<T> columns, Function<T, String> cell) {
    List<String> row = new ArrayList<>(List.of(name));
    columns.forEach(column -> row.add(cell.apply(column)));
    return row;
  }

  /** Empty for a method that does not learn. */
  static String of(LinkModelInfo model) {
    LinkModelInfo.HeldOut heldOut = model.heldOut();
    if (heldOut == null) {
      return "";
    }
    TextTable table = new TextTable();
    table.add("", "AUC", "average precision");
    addRanking(table, model.options().method().toString(), heldOut.model());
    addRanking(table, "resource allocation", heldOut.resourceAllocation());
    addRanking(table, "degrees alone", heldOut.degrees());
    return Text.format(
        "Held out: %,d hidden ties against %,d %s pairs.\n%s",
        heldOut.ties(), heldOut.nonTies(), model.options().negatives(), table);
  }

  private static void addRanking(TextTable table, String name, LinkModelInfo.Ranking ranking) {
    table.add(name, Text.score(ranking.auc()), Text.score(ranking.averagePrecision()));
  }
}
