package dev.kith.report;

import dev.kith.features.NodeReferences;
import dev.kith.report.Chart.Series;
import dev.kith.report.Chart.Typed;
import dev.kith.report.Chart.Unit;
import dev.kith.report.EventSample.Event;
import dev.kith.storage.Attribute;
import dev.kith.storage.Store;
import dev.kith.storage.read.Names;
import it.unimi.dsi.fastutil.doubles.Double2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.doubles.Double2ObjectMap;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Amounts and dates by type, and who sends to whom: section 2 of the CASM paper. */
final class EventSection {
  private static final int MOST_PERIODS = 400;
  private static final int MOST_AMOUNTS = 10;
  private static final int MOST_ATTRIBUTES = 8;
  private static final List<String> WEEKDAYS =
      List.of("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun");

  private final Store store;
  private final List<String> types;
  private final EventSample sample;
  private final List<Event> priced;

  EventSection(Store store, List<String> types, TieList ties, long seed) {
    this.store = store;
    this.types = types;
    sample = new EventSample(store.events(), store.graph(), ties, types.size(), seed);
    priced = sample.events.stream().filter(event -> Double.isFinite(event.amount())).toList();
  }

  /** {@code ties} says in words which ties these are. */
  void addTo(Page page, String ties) {
    String all = Words.count(sample.total, "event", "events");
    page.section(
        "Events",
        "The graph has %s. These figures describe %s on %s."
            .formatted(
                Words.count(store.events().size(), "event", "events"),
                sample.events.size() == sample.total
                    ? "the " + all
                    : "a random " + Words.count(sample.events.size()) + " of the " + all,
                ties));
    if (sample.events.isEmpty()) {
      return;
    }
    page.add(
        Figure.bars(
            "Events per tie",
            "The mean, in both directions together.",
            Chart.byType(types, "Events", Unit.NUMBER, type -> sample.perTie[type].mean())));
    if (!priced.isEmpty()) {
      page.add(typicalAmounts()).add(amounts());
    }
    page.add(dates());
    addSenders(page);
  }

  private Figure typicalAmounts() {
    Crosstab.Cell[] means = Crosstab.cells(types.size());
    List<DoubleArrayList> amounts = types.stream().map(_ -> new DoubleArrayList()).toList();
    for (Event event : priced) {
      means[event.type()].add(event.tie(), event.amount());
      amounts.get(event.type()).add(event.amount());
    }
    List<Series> series =
        List.of(
            Series.of(
                "Median",
                types.size(),
                t -> means[t].enough() ? median(amounts.get(t)) : Double.NaN),
            Series.of("Mean", types.size(), type -> means[type].mean()));
    return Figure.bars(
        "Amount per event",
        "A mean far above the median comes from a few large amounts.",
        new Chart("Type", types, series, Unit.NUMBER, Typed.CATEGORIES));
  }

  private static double median(DoubleArrayList values) {
    double[] sorted = values.toDoubleArray();
    Arrays.sort(sorted);
    return sorted[(sorted.length - 1) / 2] / 2 + sorted[sorted.length / 2] / 2;
  }

  private Figure amounts() {
    Bands bands = Bands.growing(priced.stream().mapToDouble(Event::amount).sorted().toArray());
    double[] commonest = commonestAmounts();
    Crosstab banded = new Crosstab(types, bands.names());
    Crosstab exact = new Crosstab(types, Arrays.stream(commonest).mapToObj(Words::exact).toList());
    for (Event event : priced) {
      banded.add(event.tie(), event.type(), bands.of(event.amount()));
      exact.add(event.tie(), event.type(), Arrays.binarySearch(commonest, event.amount()));
    }
    List<Figure> views = new ArrayList<>();
    if (commonest.length > 0) {
      views.add(Figure.heatmap("Commonest amounts", "", exact.sharesOfType("")));
    }
    views.add(Figure.heatmap("All amounts", "", banded.sharesOfType("")));
    return Figure.choice("Amounts", "The share of each type's events that have an amount.", views)
        .widened();
  }

  /** Ascending. */
  private double[] commonestAmounts() {
    Double2ObjectMap<Crosstab.Cell> seen = new Double2ObjectAVLTreeMap<>();
    for (Event event : priced) {
      seen.computeIfAbsent(event.amount(), _ -> new Crosstab.Cell()).add(event.tie(), 0);
    }
    return seen.double2ObjectEntrySet().stream()
        .filter(entry -> entry.getValue().enough())
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().count()))
        .limit(MOST_AMOUNTS)
        .mapToDouble(Double2ObjectMap.Entry::getDoubleKey)
        .sorted()
        .toArray();
  }

  private Figure dates() {
    List<LocalDateTime> times =
        sample.events.stream()
            .map(
                e -> LocalDateTime.ofInstant(Instant.ofEpochMilli(e.time()), store.events().zone()))
            .toList();
    LocalDate first = times.stream().min(Comparator.naturalOrder()).orElseThrow().toLocalDate();
    int[] days =
        times.stream().mapToInt(time -> (int) ChronoUnit.DAYS.between(first, time)).toArray();
    int span = Arrays.stream(days).max().orElseThrow() + 1;
    // Periods of whole weeks have no beat from the weekends.
    int period = span <= MOST_PERIODS ? 1 : 7 * Math.ceilDiv(span, 7 * MOST_PERIODS);
    List<String> periods =
        IntStream.range(0, Math.ceilDiv(span, period))
            .mapToObj(i -> first.plusDays((long) i * period).toString())
            .toList();
    List<String> hours = IntStream.range(0, 24).mapToObj(hour -> hour + ":00").toList();
    return Figure.choice(
            "Dates",
            "When each type's events fall, in the zone %s. All rows have one scale."
                .formatted(store.events().zone()),
            List.of(
                strips(period == 1 ? "Day" : period + " days", periods, e -> days[e] / period),
                strips("Weekday", WEEKDAYS, e -> times.get(e).getDayOfWeek().getValue() - 1),
                strips("Hour", hours, e -> times.get(e).getHour())))
        .widened();
  }

  private Figure strips(String across, List<String> periods, IntUnaryOperator periodOfEvent) {
    Crosstab table = new Crosstab(types, periods);
    for (int e = 0; e < sample.events.size(); e++) {
      Event event = sample.events.get(e);
      table.add(event.tie(), event.type(), periodOfEvent.applyAsInt(e));
    }
    return Figure.strips(across, "", table.sharesOfType(across));
  }

  /** The report names nobody. Numeric ids have thousands separators, or are the limits of bands. */
  private boolean namesNode(Attribute attribute, Cohorts cohorts) {
    return attribute instanceof Attribute.Numeric
        ? Names.refersToPeople(attribute.name())
        : cohorts.names().stream()
            .anyMatch(name -> NodeReferences.containsNodeId(attribute, name, store.ids()));
  }

  private void addSenders(Page page) {
    List<Cohorts> attributes =
        store.attributes().stream()
            .flatMap(attribute ->
                Cohorts.of(attribute, store.people())
                    .filter(cohorts -> !namesNode(attribute, cohorts))
                    .stream())
            .limit(MOST_ATTRIBUTES)
            .toList();
    if (attributes.isEmpty()) {
      return;
    }
    String across = "From ↓ to →";
    List<Figure> shares = new ArrayList<>();
    List<Figure> means = new ArrayList<>();
    for (Cohorts cohorts : attributes) {
      String title = cohorts.attribute();
      shares.add(Figure.heatmap(title, "", between(cohorts, sample.events).shares(across)));
      Chart mean = between(cohorts, priced).means(across, Unit.NUMBER, Typed.NEITHER);
      means.add(Figure.heatmap(title, "", mean));
    }
    page.add(
        Figure.choice(
            "Who sends to whom",
            "The share of events, among people whose value is known.",
            shares));
    if (!priced.isEmpty()) {
      page.add(Figure.choice("How much they send", "The mean amount of an event.", means));
    }
  }

  private static Crosstab between(Cohorts cohorts, List<Event> events) {
    Crosstab table = new Crosstab(cohorts.names(), cohorts.names());
    for (Event event : events) {
      int from = cohorts.ofPerson().applyAsInt(event.sender());
      int to = cohorts.ofPerson().applyAsInt(event.receiver());
      if (from >= 0 && to >= 0) {
        table.add(event.tie(), from, to, event.amount());
      }
    }
    return table;
  }
}
