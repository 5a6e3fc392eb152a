package dev.kith.generate;

import static java.util.Objects.requireNonNull;

import dev.kith.api.GenerateOptions;
import dev.kith.api.GenerateOptions.Table;
import dev.kith.generate.Population.Person;
import dev.kith.generate.Population.Purpose;
import dev.kith.storage.table.Column;
import dev.kith.storage.table.Rows;
import dev.kith.storage.table.TableWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;

/** One town's rows of each table. One instance serves a thread for town after town. */
final class TownRows {
  private static final double SHARE_WITHOUT_SUBTYPE = 0.16;
  private static final double TRUTH_ROWS = 200_000;

  private final Population population;
  private final GenerateOptions options;
  private final Town town;
  private final Map<Table, Rows> buffers = new EnumMap<>(Table.class);
  private final Map<Table, Long> counts = new EnumMap<>(Table.class);
  private int[] ids = {};
  private String[] textIds = {};

  TownRows(Population population, GenerateOptions options, Map<Table, TableWriter> writers) {
    this.population = population;
    this.options = options;
    this.town = new Town(population);
    writers.forEach((table, writer) -> buffers.put(table, writer.newRows()));
  }

  static List<Column> columns(Table table, GenerateOptions options) {
    Function<String, Column> id = options.textIds() ? Column::text : Column::integer;
    if (table == Table.GROUPS) {
      return List.of(Column.text("group"), id.apply("person"), Column.text("name"));
    }
    if (table == Table.NODES) {
      return List.of(
          id.apply("id"), Column.choice("sex", List.of("f", "m")), Column.integer("age"));
    }
    List<Column> columns = new ArrayList<>(List.of(id.apply("source"), id.apply("target")));
    if (table == Table.EVENTS) {
      columns.addAll(List.of(Column.text("time"), Column.text("amount")));
      return List.copyOf(columns);
    }
    if (table == Table.EDGES) {
      Interactions.columns(options.interactions())
          .forEach(name -> columns.add(Column.integer(name)));
      return List.copyOf(columns);
    }
    columns.add(
        Column.choice("type", Arrays.stream(TieType.values()).map(type -> type.label).toList()));
    if (options.subtypes()) {
      columns.add(
          Column.choice(
              "subtype", Arrays.stream(Circle.values()).map(circle -> circle.subtype).toList()));
      if (table == Table.LABELS) {
        columns.add(id.apply("reporter"));
      }
    }
    return List.copyOf(columns);
  }

  void fill(int number) {
    town.settle(number);
    ids =
        town.members().stream()
            .mapToInt(person ->
                options.shuffledIds() ? population.shuffled(person.number()) : person.number())
            .toArray();
    if (options.textIds()) {
      textIds = Arrays.stream(ids).mapToObj(id -> "user-" + id).toArray(String[]::new);
    }
    buffers.forEach((table, rows) -> {
      rows.clear();
      long count =
          switch (table) {
            case EDGES -> fillEdges(rows, population.random(Purpose.INTERACTIONS, number));
            case EVENTS -> fillEvents(rows, number);
            case GROUPS ->
                ChatGroups.draw(
                    town,
                    number,
                    population.random(Purpose.GROUPS, number),
                    (group, member, name) -> addId(rows.text(group), member).text(name).endRow());
            case NODES -> fillNodes(rows, population.residents(number));
            case LABELS -> fillLabels(rows, population.random(Purpose.ANSWERS, number));
            case TRUTH -> fillTruth(rows, population.random(Purpose.SAMPLE, number));
          };
      counts.put(table, count);
    });
  }

  /** Returns the number of rows. */
  long appendTo(Table table, TableWriter writer) {
    writer.append(requireNonNull(buffers.get(table)));
    return requireNonNull(counts.get(table));
  }

  private int fillEdges(Rows rows, SplittableRandom random) {
    int[] interactions = new int[options.interactions()];
    for (int tie = 0; tie < town.ties(); tie++) {
      Interactions.draw(town, tie, random, interactions);
      addPair(rows, tie);
      for (int count : interactions) {
        rows.integer(count);
      }
      rows.endRow();
    }
    return town.ties();
  }

  private int fillEvents(Rows rows, int number) {
    return new Gifts(population, options.events(), options.year())
        .draw(
            town,
            number,
            (giver, receiver, time, amount) ->
                addId(addId(rows, giver), receiver).text(time).text(amount).endRow());
  }

  private int fillNodes(Rows rows, int residents) {
    for (int member = 0; member < residents; member++) {
      Person person = town.members().get(member);
      addId(rows, member).choice(person.female() ? 0 : 1).integer(person.age()).endRow();
    }
    return residents;
  }

  private int fillLabels(Rows rows, SplittableRandom random) {
    int count = 0;
    for (int tie = 0; tie < town.ties(); tie++) {
      int reporter = reporter(tie);
      if (reporter >= 0) {
        addLabel(rows, tie, random.nextDouble() >= SHARE_WITHOUT_SUBTYPE);
        if (options.subtypes()) {
          addId(rows, reporter);
        }
        rows.endRow();
        count++;
      }
    }
    return count;
  }

  private int fillTruth(Rows rows, SplittableRandom random) {
    double unasked = 1 - options.surveyShare();
    double share = TRUTH_ROWS / (options.size().edges() * unasked * unasked);
    int count = 0;
    for (int tie = 0; tie < town.ties(); tie++) {
      if (random.nextDouble() < share && reporter(tie) < 0) {
        addLabel(rows, tie, true);
        rows.endRow();
        count++;
      }
    }
    return count;
  }

  /** The end of a tie who took part in the survey, or -1. */
  private int reporter(int tie) {
    return isSurveyed(town.source(tie))
        ? town.source(tie)
        : isSurveyed(town.target(tie)) ? town.target(tie) : -1;
  }

  private boolean isSurveyed(int member) {
    return town.members().get(member).reluctance() < options.surveyShare();
  }

  @SuppressWarnings("EnumOrdinal") // The columns list their values in the enums' order.
  private void addLabel(Rows rows, int tie, boolean subtypeKnown) {
    addPair(rows, tie);
    rows.choice(town.circle(tie).type.ordinal());
    if (options.subtypes()) {
      rows.choice(subtypeKnown ? town.circle(tie).ordinal() : -1);
    }
  }

  private void addPair(Rows rows, int tie) {
    addId(rows, town.source(tie));
    addId(rows, town.target(tie));
  }

  private Rows addId(Rows rows, int member) {
    return options.textIds() ? rows.text(textIds[member]) : rows.integer(ids[member]);
  }
}
