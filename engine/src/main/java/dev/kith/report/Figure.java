package dev.kith.report;

import java.util.List;

/**
 * One card of a page.
 *
 * @param note how to read it, in a sentence or two
 * @param kind names the function that draws {@code content}
 * @param wide whether it takes a whole row; others stand two abreast where there is room
 */
record Figure(String title, String note, String kind, Object content, boolean wide) {
  /** A headline figure. */
  record Tile(String value, String label, String detail) {}

  /** A line through points, which need not share their x with those of another. */
  record Curve(String name, List<Double> x, List<Double> y) {}

  record Axis(String name, Chart.Unit unit, boolean logarithmic) {}

  private record Curves(Axis x, Axis y, boolean diagonal, List<Curve> all) {}

  private record Heatmap(Chart chart, List<Chart.Series> counts) {}

  private record Table(List<String> header, List<List<String>> rows) {}

  private static Figure of(String title, String note, String kind, Object content) {
    return new Figure(title, note, kind, content, false);
  }

  static Figure tiles(List<Tile> tiles) {
    return of("", "", "tiles", tiles).widened();
  }

  /** Says why there is nothing to draw. */
  static Figure absent(String title, String why) {
    return of(title, why, "absent", "");
  }

  /** A row of bars for each category. They may be negative. */
  static Figure bars(String title, String note, Chart chart) {
    return of(title, note, "bars", chart);
  }

  static Figure columns(String title, String note, Chart chart) {
    return of(title, note, "columns", chart);
  }

  /** A line for each series, across the categories. */
  static Figure lines(String title, String note, Chart chart) {
    return of(title, note, "lines", chart);
  }

  /** A low row of columns for each series, all on one scale. It suits many categories. */
  static Figure strips(String title, String note, Chart chart) {
    return of(title, note, "strips", chart);
  }

  /**
   * A table shaded by value, with a row for each series and a column for each category.
   *
   * @param counts unshaded columns at its end, each with a count for every row
   */
  static Figure heatmap(String title, String note, Chart chart, Chart.Series... counts) {
    return of(title, note, "heatmap", new Heatmap(chart, List.of(counts)));
  }

  static Figure curves(String title, String note, Axis x, Axis y, List<Curve> curves) {
    return of(title, note, "curves", new Curves(x, y, false, curves));
  }

  /** Curves of one share against another, beside the line on which the two are equal. */
  static Figure againstDiagonal(String title, String note, String x, String y, List<Curve> curves) {
    Axis across = new Axis(x, Chart.Unit.SHARE, false);
    Axis up = new Axis(y, Chart.Unit.SHARE, false);
    return of(title, note, "curves", new Curves(across, up, true, curves));
  }

  static Figure table(String title, String note, List<String> header, List<List<String>> rows) {
    return of(title, note, "table", new Table(header, rows));
  }

  static Figure ego(String title, String note, EgoPicture picture) {
    return of(title, note, "ego", picture);
  }

  /** Shows one of several figures at a time. Their titles are the labels to choose by. */
  static Figure choice(String title, String note, List<Figure> options) {
    return of(title, note, "choice", options);
  }

  Figure widened() {
    return new Figure(title, note, kind, content, true);
  }
}
