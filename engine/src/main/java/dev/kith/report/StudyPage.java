package dev.kith.report;

import dev.kith.api.CrossValidation;
import dev.kith.api.Scores;
import dev.kith.api.Study;
import dev.kith.api.Study.Trial;
import dev.kith.job.Build;
import dev.kith.report.Chart.Series;
import dev.kith.report.Chart.Typed;
import dev.kith.report.Chart.Unit;
import dev.kith.report.Figure.Axis;
import dev.kith.report.Figure.Curve;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The charts of a {@link Study}. */
public final class StudyPage {
  private StudyPage() {}

  /** The bytes of the page. */
  public static byte[] of(Study study, List<String> types) {
    Page page =
        new Page(
            "Methods compared",
            "A report by Kith "
                + Build.version()
                + ". All scores are on held-out labels, in the same folds. It names nobody.",
            types);
    List<Trial> methods = study.methods();
    CrossValidation first = methods.getFirst().result();
    page.section(
            "Ties",
            ModelSection.formatWarnings(first.leakingColumns(), first.selectionBias()).strip())
        .add(bars("Macro-F1", methods, Unit.SCORE, trial -> trial.result().scores().macroF1()))
        .add(byType(methods, types, trial -> trial.result().scores()))
        .add(bars("Spread over folds", methods, Unit.NUMBER, trial -> trial.result().spread()))
        .add(bars("Time", methods, Unit.SECONDS, Trial::seconds));
    List<Trial> ofCommunities =
        methods.stream().filter(trial -> trial.result().communities() != null).toList();
    if (!ofCommunities.isEmpty()) {
      Function<Trial, Scores> scores =
          trial -> Objects.requireNonNull(trial.result().communities());
      page.section(
              "Communities",
              "A community's true type is the commonest among its ego's labels into it.")
          .add(bars("Macro-F1", ofCommunities, Unit.SCORE, trial -> scores.apply(trial).macroF1()))
          .add(byType(ofCommunities, types, scores));
    }
    if (!study.byLabelShare().isEmpty() || !study.byMatrixRows().isEmpty()) {
      page.section("Settings", "");
      addCurves(
          page,
          new Axis("Share of labels used", Unit.SHARE, false),
          study.byLabelShare(),
          Trial::labelShare);
      addCurves(
          page,
          new Axis("Rows of a community's matrix", Unit.COUNT, false),
          study.byMatrixRows(),
          Trial::matrixRows);
    }
    return page.toBytes();
  }

  private static Figure bars(
      String title, List<Trial> trials, Unit unit, ToDoubleFunction<Trial> value) {
    List<String> names = trials.stream().map(trial -> trial.method().toString()).toList();
    return Figure.bars(
        title, "", Chart.of("Method", names, title, unit, i -> value.applyAsDouble(trials.get(i))));
  }

  private static Figure byType(
      List<Trial> trials, List<String> types, Function<Trial, Scores> scores) {
    List<Series> rows =
        trials.stream()
            .map(trial ->
                Series.of(
                    trial.method().toString(),
                    types.size(),
                    type -> f1(scores.apply(trial), types.get(type))))
            .toList();
    return Figure.heatmap(
        "F1 by type", "", new Chart("Type", types, rows, Unit.SCORE, Typed.CATEGORIES));
  }

  private static double f1(Scores scores, String type) {
    return scores.types().stream()
        .filter(each -> each.type().equals(type))
        .mapToDouble(each -> each.f1())
        .findFirst()
        .orElse(Double.NaN);
  }

  private static void addCurves(
      Page page, Axis across, List<Trial> trials, ToDoubleFunction<Trial> setting) {
    List<Curve> curves =
        trials.stream()
            .map(Trial::method)
            .distinct()
            .map(method -> {
              List<Trial> own = trials.stream().filter(trial -> trial.method() == method).toList();
              return new Curve(
                  method.toString(),
                  own.stream().map(setting::applyAsDouble).toList(),
                  own.stream().map(trial -> trial.result().scores().macroF1()).toList());
            })
            .toList();
    if (!curves.isEmpty()) {
      page.add(
          Figure.curves(
              across.name(), "", across, new Axis("Macro-F1", Unit.SCORE, false), curves));
    }
  }
}
