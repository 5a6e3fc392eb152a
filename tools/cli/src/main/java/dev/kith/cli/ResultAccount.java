package dev.kith.cli;

import static java.util.stream.Collectors.joining;

import dev.kith.api.DivisionSummary;
import dev.kith.api.GenerateOptions;
import dev.kith.api.PredictSummary;
import dev.kith.api.ReportOptions;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** What a command made, in a few lines. */
final class ResultAccount {
  private ResultAccount() {}

  static String of(PredictSummary summary, Path out) {
    TextTable table = new TextTable();
    summary.rowsByType().forEach((type, rows) -> addShare(table, type, rows, summary));
    if (summary.untyped() > 0) {
      addShare(table, "(too doubtful)", summary.untyped(), summary);
    }
    if (summary.notEdges() > 0) {
      addShare(table, "(no edge)", summary.notEdges(), summary);
    }
    return Text.format(
        "%s\nWrote %s to %s%s:\n%s",
        of(summary.division()),
        Text.count(summary.rows(), "row", "rows"),
        place(out),
        summary.given() == 0
            ? ""
            : ", " + Text.count(summary.given()) + " of them with a given label",
        table);
  }

  static String of(DivisionSummary division) {
    String account =
        "Divided "
            + Text.count(division.egos(), "ego network", "ego networks")
            + " into "
            + Text.count(division.communities(), "community", "communities")
            + ".";
    long innerEdges = division.innerEdges().values().stream().mapToLong(Long::longValue).sum();
    if (innerEdges > 0) {
      account +=
          new TreeMap<>(division.innerEdges())
              .entrySet().stream()
                  .filter(taken -> taken.getValue() > 0)
                  .map(taken ->
                      taken.getKey() + " " + Text.percent((double) taken.getValue() / innerEdges))
                  .collect(joining(", ", "\n  edges among friends, by divider: ", ""));
    }
    if (division.sampledEgos() > 0) {
      account +=
          "\n  so large that their edges were sampled: " + Text.count(division.sampledEgos());
    }
    return account;
  }

  static String of(GenerateOptions options, Map<GenerateOptions.Table, Long> rows) {
    TextTable table = new TextTable();
    rows.forEach((written, count) ->
        table.add(place(options.pathOf(written)), Text.count(count, "row", "rows")));
    return Text.format(
        "Generated a network of %,d people and %,d edges:\n%s",
        options.size().people(), options.size().edges(), table);
  }

  static String of(ReportOptions report) {
    return "Wrote the report to "
        + place(report.out())
        + (report.people().isEmpty() ? ". It names nobody." : ". It names people.");
  }

  static String ofSaving(Path model) {
    return "Saved the model to " + place(model) + ".";
  }

  static String place(Path out) {
    return Values.isStandardStream(out) ? "standard output" : Text.safe(out.toString());
  }

  private static void addShare(TextTable table, String name, long rows, PredictSummary summary) {
    table.add(name, Text.count(rows), Text.percent((double) rows / Math.max(1, summary.rows())));
  }
}
