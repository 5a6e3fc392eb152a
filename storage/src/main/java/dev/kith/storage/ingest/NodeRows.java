package dev.kith.storage.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Filters;
import dev.kith.storage.api.Role;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Cells;
import dev.kith.storage.cell.Numbers;
import dev.kith.storage.cell.Spellings;
import dev.kith.storage.read.Layout;
import dev.kith.storage.read.Limits;
import dev.kith.storage.read.Names;
import dev.kith.storage.read.Row;
import dev.kith.storage.read.Table;
import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;

/**
 * The cells of the nodes table, spilled by column under provisional numbers. A cell is spilled as
 * its value, four bytes that are NaN if it is no number, and then its text.
 */
final class NodeRows {
  final Spill cells;
  final ColumnNames columns;

  /** Rows about someone who is in no edge. */
  final LongAdder strangers = new LongAdder();

  private final IdTable ids;
  private final Set<String> categories;
  private final Set<String> categoriesFound = new HashSet<>();
  private final Set<Integer> textColumns = ConcurrentHashMap.newKeySet();

  /** The columns to keep, and for each its number and whether it must be numeric or text. */
  private record Plan(Layout layout, List<Kept> kept, List<Integer> trailing) {}

  private record Kept(int column, int number, boolean mustBeNumeric, boolean mustBeText) {}

  NodeRows(Path scratch, IdTable ids, Filters filters, Workers workers) {
    this.cells = new Spill(scratch, "cells", Limits.COLUMNS, workers);
    this.columns = new ColumnNames("--attributes", filters.attributes(), Limits.COLUMNS);
    this.ids = ids;
    this.categories =
        filters.categories().stream()
            .map(Spellings::fold)
            .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Reads the table, after the edges. People who are only here join the store without ties. */
  TableSummary read(Table table, Workers workers) {
    int peopleWithEdges = ids.size();
    TableSummary summary =
        table.read(this::plan, () -> new Batch(peopleWithEdges, workers.threads()));
    columns.requireAllFound();
    categories.stream()
        .filter(name -> !categoriesFound.contains(name))
        .findFirst()
        .ifPresent(name -> {
          throw new BadInputException(
              "--categories names "
                  + BadRow.quote(name)
                  + ", which is not an attribute in "
                  + summary.file()
                  + ".");
        });
    return summary;
  }

  /** The value of a spilled cell. */
  static float numberOf(byte[] cell) {
    return ByteBuffer.wrap(cell).order(ByteOrder.LITTLE_ENDIAN).getFloat();
  }

  /** The text of a spilled cell. */
  static String textOf(byte[] cell) {
    return new String(cell, Float.BYTES, cell.length - Float.BYTES, UTF_8);
  }

  boolean isNumeric(int number) {
    return !textColumns.contains(number);
  }

  private Plan plan(Layout layout) {
    List<Kept> kept = new ArrayList<>();
    Set<Integer> numbers = new HashSet<>();
    for (int column = 0; column < layout.size(); column++) {
      String name = layout.name(column);
      List<String> sample = layout.sample(column);
      boolean filler =
          Names.isRowNumber(name) || layout.isTrailing(column) || layout.isPartition(column);
      int number =
          layout.role(column) != Role.IGNORED || (filler && !columns.isAskedFor(name))
              ? -1
              : columns.number(name);
      if (number < 0) {
        continue;
      }
      if (!numbers.add(number)) {
        throw layout.refuse("two columns are named " + BadRow.quote(name) + ".");
      }
      layout.assign(column, Role.ATTRIBUTE);
      categoriesFound.add(Spellings.fold(name));
      boolean text = categories.contains(Spellings.fold(name)) || Names.isIdentifier(name);
      // A few words among numbers are more likely faults than categories, and must not pass in
      // silence.
      long numeric = sample.stream().filter(Numbers::isNumber).count();
      long words =
          sample.stream().filter(cell -> !Numbers.isNumber(cell) && !isUnknownNumber(cell)).count();
      kept.add(new Kept(column, number, !text && numeric > 0 && numeric >= 4 * words, text));
    }
    return new Plan(layout, kept, columns.takesAll() ? layout.trailing() : List.of());
  }

  /** Among numbers, a word for null is one even in quotes, and so are the usual placeholders. */
  private static boolean isUnknownNumber(String cell) {
    return Cells.isNull(cell.strip()) || (cell.length() == 1 && "-?.".contains(cell));
  }

  private final class Batch implements Table.Sink<Plan> {
    private static final int MOST_BYTES = 1 << 18;

    private final int peopleWithEdges;
    private final IdBatch people = new IdBatch(IdBatch.CAPACITY);
    private final Spill.Writer out;
    private final List<byte[]> values = new ArrayList<>();

    /** For each value its row in the batch, and then its column's number. */
    private final IntArrayList places = new IntArrayList();

    private long bytes;

    Batch(int peopleWithEdges, int threads) {
      this.peopleWithEdges = peopleWithEdges;
      this.out = cells.createColumnWriter(threads, columns::size);
    }

    @Override
    public void accept(Plan plan, Row row) {
      plan.layout().requireEmpty(row, plan.trailing(), "--attributes");
      float[] numbers = new float[plan.kept().size()];
      for (int i = 0; i < numbers.length; i++) {
        numbers[i] = number(plan.layout(), plan.kept().get(i), row);
      }
      for (int i = 0; i < numbers.length; i++) {
        Kept kept = plan.kept().get(i);
        String text = row.text(kept.column());
        if (row.isMissing(kept.column())) {
          continue;
        }
        if (Float.isNaN(numbers[i])
            && (kept.mustBeText() || !isUnknownNumber(text))
            && isNumeric(kept.number())) {
          textColumns.add(kept.number());
        }
        byte[] utf8 = text.getBytes(UTF_8);
        values.add(Spill.buffer(Float.BYTES + utf8.length).putFloat(numbers[i]).put(utf8).array());
        places.add(people.size);
        places.add(kept.number());
        bytes += utf8.length + 16;
      }
      people.add(row, plan.layout().source());
      if (people.size == IdBatch.CAPACITY || bytes > MOST_BYTES) {
        flush();
      }
    }

    private float number(Layout layout, Kept kept, Row row) {
      int column = kept.column();
      if (kept.mustBeText() || row.isMissing(column) || isUnknownNumber(row.text(column))) {
        return Float.NaN;
      }
      float number = (float) layout.number(row, column) + 0f;
      if (kept.mustBeNumeric() && !Float.isFinite(number)) {
        throw layout.bad(
            row,
            column,
            "is not a number, as the rest of the column is. To read the column as text, name it in --categories.");
      }
      return Float.isFinite(number) ? number : Float.NaN;
    }

    private void flush() {
      ids.number(people, true);
      strangers.add(
          Arrays.stream(people.numbers, 0, people.size)
              .filter(number -> number >= peopleWithEdges)
              .count());
      for (int i = 0; i < values.size(); i++) {
        TextRecords.write(
            out, places.getInt(2 * i + 1), values.get(i), people.numbers[places.getInt(2 * i)]);
      }
      people.size = 0;
      values.clear();
      places.clear();
      bytes = 0;
    }

    @Override
    public void finish() {
      flush();
      out.flush();
    }
  }
}
