package dev.kith.report;

import static dev.kith.labels.Taxonomy.NONE;

import dev.kith.report.Chart.Series;
import dev.kith.report.Chart.Typed;
import dev.kith.report.Chart.Unit;
import dev.kith.report.Figure.Tile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What the model made of the graph, how sure it is, and how long that took. */
final class ResultSection {
  private static final int BINS = 10;

  /** Phases with less of the time than this share one bar. */
  private static final double BRIEF = 0.015;

  private final List<String> types;
  private final Census census;

  ResultSection(List<String> types, Census census) {
    this.types = types;
    this.census = census;
  }

  /** None if every tie has a label. */
  List<Tile> headline() {
    return census.confidences.doubleStream().average().stream()
        .mapToObj(mean -> new Tile(Words.percent(mean), "mean confidence", "on unlabelled ties"))
        .toList();
  }

  void addTo(Page page, Map<String, Double> seconds) {
    page.section("Result", census.coverage()).add(shares()).add(communitySizes());
    if (!census.predicted.isEmpty()) {
      page.add(confidence()).add(confidenceByType());
    }
    page.add(times(seconds));
  }

  private Figure shares() {
    int[] ties = count(IntStream.range(0, census.typed.size()).map(census.typed::type));
    int[] communities = count(census.communityTypes.intStream());
    double allTies = census.ties();
    double allCommunities = census.communityTypes.size();
    double untyped = 1 - census.typed.size() / allTies;
    return Figure.bars(
        "Predicted types",
        "Labelled ties keep their labels. A local community has the commonest type of the ties into it."
            + (untyped > 0
                ? " Too doubtful for a type: " + Words.percent(untyped) + " of ties."
                : ""),
        new Chart(
            "Type",
            types,
            List.of(
                Series.of("Ties", types.size(), type -> ties[type] / allTies),
                Series.of("Communities", types.size(), type -> communities[type] / allCommunities)),
            Unit.SHARE,
            Typed.CATEGORIES));
  }

  private int[] count(IntStream typesSeen) {
    int[] counts = new int[types.size()];
    typesSeen.filter(type -> type != NONE).forEach(type -> counts[type]++);
    return counts;
  }

  private Figure communitySizes() {
    return meanByType(
        "Members per community",
        "The mean size. A type with small communities has a greater share of them than of ties.",
        "Members",
        Unit.NUMBER,
        census.communityTypes.toIntArray(),
        census.communitySizes.intStream().asDoubleStream().toArray());
  }

  private Figure confidenceByType() {
    return meanByType(
        "Confidence by type",
        "The mean over the unlabelled ties that were given each type.",
        "Confidence",
        Unit.SHARE,
        census.predicted.toIntArray(),
        census.confidences.doubleStream().toArray());
  }

  private Figure meanByType(
      String title, String note, String name, Unit unit, int[] typeOf, double[] values) {
    Crosstab.Cell[] cells = Crosstab.cells(types.size());
    for (int i = 0; i < typeOf.length; i++) {
      if (typeOf[i] != NONE) {
        cells[typeOf[i]].add(i, values[i]);
      }
    }
    return Figure.bars(title, note, Chart.byType(types, name, unit, type -> cells[type].mean()));
  }

  private Figure confidence() {
    int[] counts = new int[BINS];
    census.confidences.doubleStream().forEach(p -> counts[Math.min((int) (p * BINS), BINS - 1)]++);
    List<String> bins =
        IntStream.range(0, BINS).mapToObj(bin -> 10 * bin + "–" + 10 * (bin + 1)).toList();
    double total = census.confidences.size();
    return Figure.columns(
        "Confidence",
        "Unlabelled ties, by the probability of the type that they were given.",
        Chart.of("Confidence, %", bins, "Ties", Unit.SHARE, bin -> counts[bin] / total));
  }

  private static Figure times(Map<String, Double> seconds) {
    String title = "Time per phase";
    if (seconds.isEmpty()) {
      return Figure.absent(title, "This model was neither trained nor applied with this store.");
    }
    double total = seconds.values().stream().mapToDouble(time -> time).sum();
    Map<String, Double> shown = new LinkedHashMap<>(seconds);
    List<Double> brief = seconds.values().stream().filter(time -> time < BRIEF * total).toList();
    if (brief.size() > 1) {
      shown.values().removeAll(brief);
      shown.put(brief.size() + " brief phases", brief.stream().mapToDouble(time -> time).sum());
    }
    List<Double> times = new ArrayList<>(shown.values());
    return Figure.bars(
        title,
        "Time on the clock, in the order of the work.",
        Chart.of("Phase", List.copyOf(shown.keySet()), "Time", Unit.SECONDS, times::get));
  }
}
