package dev.kith.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.kith.api.Diagnostics;
import dev.kith.api.Diagnostics.Importance;
import dev.kith.api.ModelInfo;
import dev.kith.api.Scores;
import dev.kith.api.SelectionBias;
import dev.kith.api.Validation;
import dev.kith.report.Chart.Series;
import dev.kith.report.Chart.Typed;
import dev.kith.report.Chart.Unit;
import dev.kith.report.Figure.Axis;
import dev.kith.report.Figure.Curve;
import dev.kith.report.Figure.Tile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How far the model can be trusted, from what it measured on held-out labels in training. */
final class ModelSection {
  private static final int MOST_GROUPS = 12;

  private final ModelInfo info;

  /** The kind of tie that is most of the graph comes first. */
  private final List<Kind> kinds = new ArrayList<>();

  private record Kind(String name, Validation.Estimate estimate) {}

  ModelSection(ModelInfo info) {
    this.info = info;
    kinds.add(new Kind("Near labels", info.validation().nearLabels()));
    Validation.Estimate unasked = info.validation().unasked();
    if (unasked != null) {
      kinds.add(new Kind("Nobody asked", unasked));
    }
    kinds.sort(Comparator.comparingDouble(kind -> -kind.estimate().share()));
  }

  /** The macro-F1 to expect on most ties. */
  Tile headline() {
    Kind kind = kinds.getFirst();
    SelectionBias bias = info.validation().selectionBias();
    if (bias != null) {
      return new Tile(
          bias.hasSupport() ? Words.score(kind.estimate().scores().macroF1()) : "No score",
          "macro-F1",
          "selection bias: %s of unlabelled edges resemble no label"
              .formatted(Words.percent(bias.unsupportedFraction())));
    }
    return new Tile(
        Words.score(kind.estimate().scores().macroF1()),
        "macro-F1",
        "held out, " + kind.name().toLowerCase(Locale.ROOT));
  }

  /** Each warning follows a space, for appending to a paragraph. */
  static String formatWarnings(
      @Nullable List<String> leakingColumns, @Nullable SelectionBias bias) {
    return (leakingColumns == null ? "" : " " + Validation.formatLeakMessage(leakingColumns))
        + (bias == null ? "" : " " + bias.formatMessage());
  }

  void addTo(Page page) {
    SelectionBias bias = info.validation().selectionBias();
    String warnings = formatWarnings(info.validation().leakingColumns(), bias);
    if (bias != null && !bias.hasSupport()) {
      page.section("Model", warnings.strip()).add(learningCurves());
      return;
    }
    page.section(
            "Model",
            "The method %s, trained on %s. Every score is from labels that were held out in training. A tie is near labels if one of its people gave some; %s."
                    .formatted(
                        info.options().method(),
                        Words.count(info.labels(), "label", "labels"),
                        info.validation().unasked() == null
                            ? "too few people gave any to tell how the model does elsewhere"
                            : "otherwise it is between people whom nobody asked")
                + warnings)
        .add(Figure.tiles(kinds.stream().flatMap(kind -> tiles(kind).stream()).toList()))
        .add(
            forEachKind(
                "Scores by type",
                "Precision is how often the model is right when it names a type. Recall is how much of a type it finds. F1 joins the two.",
                ModelSection::scoresByType))
        .add(
            forEachKind(
                "Confusion matrix",
                "Each row is a true type, and shows what the model took its ties for.",
                ModelSection::confusion))
        .add(calibration())
        .add(learningCurves());
    addImportance(page);
  }

  private static List<Tile> tiles(Kind kind) {
    Validation.Estimate estimate = kind.estimate();
    return List.of(
        new Tile(
            Words.score(estimate.scores().macroF1()),
            kind.name() + ": macro-F1",
            "95%% interval %s to %s; the commonest type alone scores %s"
                .formatted(
                    Words.score(estimate.macroF1().low()),
                    Words.score(estimate.macroF1().high()),
                    Words.score(estimate.majorityMacroF1()))),
        new Tile(
            Words.percent(estimate.scores().accuracy()),
            kind.name() + ": accuracy",
            "such ties were %s of the unlabelled ones".formatted(Words.percent(estimate.share()))));
  }

  private Figure forEachKind(String title, String note, BiFunction<String, Scores, Figure> figure) {
    return Figure.choice(
        title,
        note,
        kinds.stream().map(kind -> figure.apply(kind.name(), kind.estimate().scores())).toList());
  }

  static Figure scoresByType(String title, Scores scores) {
    List<Series> rows =
        scores.types().stream()
            .map(type ->
                new Series(
                    type.type(),
                    type.support() == 0
                        ? List.of(Double.NaN, Double.NaN, Double.NaN)
                        : List.of(type.precision(), type.recall(), type.f1())))
            .toList();
    Chart chart =
        new Chart("", List.of("Precision", "Recall", "F1"), rows, Unit.SCORE, Typed.SERIES);
    return Figure.heatmap(title, "", chart, support(scores));
  }

  static Figure confusion(String title, Scores scores) {
    List<String> types = scores.types().stream().map(Scores.OfType::type).toList();
    List<Series> rows =
        IntStream.range(0, types.size())
            .mapToObj(truth -> {
              List<Long> said = scores.confusion().get(truth);
              double support = (double) scores.types().get(truth).support();
              return Series.of(types.get(truth), types.size(), t -> said.get(t) / support);
            })
            .toList();
    return Figure.heatmap(title, "", new Chart("", types, rows, Unit.SHARE, Typed.BOTH));
  }

  private static Series support(Scores scores) {
    return Series.of(
        "Labels", scores.types().size(), t -> (double) scores.types().get(t).support());
  }

  private Figure calibration() {
    List<Curve> curves = new ArrayList<>();
    for (Kind kind : kinds) {
      List<Scores.Bin> all = kind.estimate().scores().calibration();
      List<Scores.Bin> bins =
          all == null
              ? List.of()
              : all.stream().filter(bin -> bin.rows() >= Crosstab.FEWEST).toList();
      if (!bins.isEmpty()) {
        curves.add(
            new Curve(
                kind.name(),
                bins.stream().map(Scores.Bin::confidence).toList(),
                bins.stream().map(Scores.Bin::accuracy).toList()));
      }
    }
    return curves.isEmpty()
        ? Figure.absent("Calibration", "There are too few labels to measure it.")
        : Figure.againstDiagonal(
            "Calibration",
            "On the dashed line, confidence can be taken at its word. Below it the model is too sure.",
            "Confidence",
            "Share right",
            curves);
  }

  private Figure learningCurves() {
    List<Diagnostics.Curve> curves = info.diagnostics().curves();
    if (curves.isEmpty()) {
      return Figure.absent("Learning curves", "None was measured in this model's training.");
    }
    return Figure.curves(
        "Learning curves",
        curves.stream()
            .map(curve -> curve.network() + " at step " + Words.count(curve.keptSteps()))
            .collect(joining(", ", "Lower is better. Each network was kept at its best: ", ".")),
        new Axis("Training steps", Unit.COUNT, true),
        new Axis("Held-out loss", Unit.NUMBER, false),
        curves.stream()
            .map(curve ->
                new Curve(
                    curve.network(),
                    curve.steps().stream().map(Integer::doubleValue).toList(),
                    curve.losses()))
            .toList());
  }

  private void addImportance(Page page) {
    Map<String, List<Importance>> byNetwork =
        info.diagnostics().importance().stream()
            .collect(groupingBy(Importance::network, LinkedHashMap::new, toList()));
    byNetwork.forEach((network, unsorted) -> {
      List<Importance> groups =
          unsorted.stream()
              .sorted(Comparator.comparingDouble(Importance::macroF1Lost).reversed())
              .limit(MOST_GROUPS)
              .toList();
      page.add(
          Figure.bars(
              network + ": what mattered",
              "The macro-F1 that this network loses when a group of features is shuffled between ties. Groups that say the same cover for each other."
                  + (groups.size() < unsorted.size()
                      ? " These are the first %d of %d.".formatted(groups.size(), unsorted.size())
                      : ""),
              Chart.of(
                  "Features",
                  groups.stream().map(Importance::group).toList(),
                  "Macro-F1 lost",
                  Unit.NUMBER,
                  group -> groups.get(group).macroF1Lost())));
    });
  }
}
