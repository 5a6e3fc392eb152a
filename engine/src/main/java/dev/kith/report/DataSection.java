package dev.kith.report;

import static dev.kith.labels.Taxonomy.NONE;

import dev.kith.labels.KnownLabels;
import dev.kith.labels.Taxonomy;
import dev.kith.report.Chart.Typed;
import dev.kith.report.Chart.Unit;
import dev.kith.storage.Events;
import dev.kith.storage.Graph;
import dev.kith.storage.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the graph is like, and how its types differ: section II of the LoCEC paper. */
final class DataSection {
  private static final Pattern GROUPS = Pattern.compile("((common|shared|mutual)[ _-]?)?groups");
  private static final List<String> GROUP_COUNTS = List.of("0", "1", "2", "3", "4", "5+");
  private static final int MOST_KINDS = 30;

  private final Store store;
  private final List<String> types;
  private final int groupsColumn;
  private final int[] kindColumns;
  private final Crosstab active;
  private final Crosstab counts;
  private final Crosstab groups;

  private final Crosstab.Cell[] silent;

  DataSection(Store store, List<String> types, TieList ties) {
    this.store = store;
    this.types = types;
    List<String> columns = store.interactions().names();
    groupsColumn =
        IntStream.range(0, columns.size())
            .filter(column -> GROUPS.matcher(columns.get(column)).matches())
            .findFirst()
            .orElse(-1);
    kindColumns = IntStream.range(0, columns.size()).filter(c -> c != groupsColumn).toArray();
    List<String> kinds =
        Arrays.stream(kindColumns).limit(MOST_KINDS).mapToObj(columns::get).toList();
    active = new Crosstab(kinds, types);
    counts = new Crosstab(kinds, types);
    groups = new Crosstab(types, GROUP_COUNTS);
    silent = Crosstab.cells(types.size());
    float[] row = new float[columns.size()];
    for (int tie = 0; tie < ties.size(); tie++) {
      store.interactions().read(ties.arc(tie), row, 0);
      count(tie, ties.type(tie), row);
      silent[ties.type(tie)].add(tie, isSilent(ties, tie, row) ? 1 : 0);
    }
  }

  private void count(int tie, int type, float[] row) {
    for (int kind = 0; kind < Math.min(kindColumns.length, MOST_KINDS); kind++) {
      active.add(tie, kind, type, row[kindColumns[kind]] > 0 ? 1 : 0);
      counts.add(tie, kind, type, row[kindColumns[kind]]);
    }
    if (groupsColumn >= 0) {
      groups.add(tie, type, Math.min((int) row[groupsColumn], GROUP_COUNTS.size() - 1));
    }
  }

  private boolean isSilent(TieList ties, int tie, float[] row) {
    for (int column : kindColumns) {
      if (row[column] > 0) {
        return false;
      }
    }
    Events events = store.events();
    return events.isEmpty() || events.count(events.edge(ties.person(tie), ties.arc(tie))) == 0;
  }

  void addTo(Page page, KnownLabels labels, Census census) {
    if (labels.size() > 0) {
      page.add(labelledTypes(labels));
    }
    if (kindColumns.length > 0 || !store.events().isEmpty()) {
      page.add(neverInteract(census.typed));
    }
    if (kindColumns.length > 0) {
      page.add(interactions());
    }
    if (groupsColumn >= 0) {
      page.add(
          Figure.lines(
              "Common groups",
              "The share of each type's ties whose two people are in so many groups together.",
              groups.sharesOfType("Common groups")));
    }
    page.add(degrees())
        .add(
            sizes(
                "Sizes of local communities",
                "A local community is a cluster among one person's friends."
                    + (census.whole() ? "" : " From the sample that the result describes."),
                "Members",
                "Communities",
                census.communitySizes::intStream));
    if (labels.taxonomy().hasSubtypes()) {
      page.add(labelledSubtypes(labels));
    }
  }

  private Figure labelledTypes(KnownLabels labels) {
    int[] byType = labels.countsByType();
    return Figure.bars(
        "Types among the labels",
        "The model learns least about the rarest.",
        Chart.byType(types, "Labels", Unit.SHARE, type -> (double) byType[type] / labels.size()));
  }

  private static Figure labelledSubtypes(KnownLabels labels) {
    Taxonomy taxonomy = labels.taxonomy();
    int[] byChannel = new int[taxonomy.channels()];
    for (int label = 0; label < labels.size(); label++) {
      byChannel[taxonomy.channel(labels.type(label), labels.subtype(label))]++;
    }
    List<String> names = new ArrayList<>();
    List<Double> shares = new ArrayList<>();
    for (int type = 0; type < taxonomy.types().size(); type++) {
      List<String> subtypes = taxonomy.subtypes(type);
      for (int subtype = NONE; subtype < subtypes.size(); subtype++) {
        int count = byChannel[taxonomy.channel(type, subtype)];
        if (count > 0) {
          String name = subtype == NONE ? "no subtype" : subtypes.get(subtype);
          names.add(taxonomy.types().get(type) + ": " + name);
          shares.add((double) count / labels.size());
        }
      }
    }
    return Figure.bars(
        "Subtypes among the labels",
        "As shares of all labels.",
        Chart.of("Subtype", names, "Labels", Unit.SHARE, shares::get));
  }

  private Figure neverInteract(TieList all) {
    float[] row = new float[store.interactions().names().size()];
    Crosstab.Cell overall = new Crosstab.Cell();
    for (int tie = 0; tie < all.size(); tie++) {
      store.interactions().read(all.arc(tie), row, 0);
      overall.add(tie, isSilent(all, tie, row) ? 1 : 0);
    }
    return Figure.bars(
        "Pairs that never interact",
        "The share of each type's ties with no interaction of any kind."
            + (overall.enough()
                ? " Over the whole graph it is " + Words.percent(overall.mean()) + "."
                : ""),
        Chart.byType(types, "Never interact", Unit.SHARE, type -> silent[type].mean()));
  }

  private Figure interactions() {
    return Figure.choice(
        "Interactions",
        "A kind tells types apart if its row is uneven."
            + (kindColumns.length > MOST_KINDS
                ? " These are the first %d kinds of %d.".formatted(MOST_KINDS, kindColumns.length)
                : ""),
        List.of(
            Figure.heatmap("Ties with any", "", active.means("", Unit.SHARE, Typed.CATEGORIES)),
            Figure.heatmap("Mean per tie", "", counts.means("", Unit.NUMBER, Typed.CATEGORIES))));
  }

  private Figure degrees() {
    Graph graph = store.graph();
    int alone = store.summary().peopleWithoutTies();
    return sizes(
        "Friends per person",
        "The degree of everyone who has a tie."
            + (alone == 0 ? "" : " People with none: " + Words.count(alone) + "."),
        "Friends",
        "People",
        () -> IntStream.range(0, graph.people()).map(graph::degree).filter(degree -> degree > 0));
  }

  private static Figure sizes(
      String title, String note, String across, String counted, Supplier<IntStream> sizes) {
    Bands bands = Bands.ofSizes(sizes.get().max().orElse(1));
    long[] counts = new long[bands.names().size()];
    sizes.get().forEach(size -> counts[bands.of(size)]++);
    double total = (double) Arrays.stream(counts).sum();
    return Figure.columns(
        title,
        note,
        Chart.of(across, bands.names(), counted, Unit.SHARE, band -> counts[band] / total));
  }
}
