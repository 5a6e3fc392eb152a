package dev.kith.storage.lists;

import dev.kith.storage.Store;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.LabelSummary;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Spellings;
import dev.kith.storage.read.Layout;
import dev.kith.storage.read.Limits;
import dev.kith.storage.read.Row;
import dev.kith.storage.read.Table;
import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Collects the rows of a table of labels, then lets those of each pair vote. */
final class LabelReader {
  private final Store store;
  private final Categories types = new Categories();
  private final Categories subtypes = new Categories();
  private final Strangers notEdges = new Strangers();
  private final Strangers unknownReporters = new Strangers();
  private final LongArrayList pairs = new LongArrayList();
  private final IntArrayList typeOf = new IntArrayList();
  private final IntArrayList subtypeOf = new IntArrayList();
  private final IntArrayList reporterOf = new IntArrayList();
  private long blank;
  private int outvoted;
  private int tied;

  LabelReader(Store store) {
    this.store = store;
  }

  Labels read(Table table, Workers workers) {
    TableSummary summary = table.readInOrder(LabelColumns::of, this::add);
    LabelLeak.refuse(summary, store.summary());
    if (notEdges.count() > pairs.size()) {
      throw new BadInputException(
          summary.file()
              + ": most labels are for pairs that are not edges: "
              + notEdges
              + ". The edges have ids such as "
              + BadRow.quote(store.ids().id(0))
              + ". Check that both tables are of one network and write ids alike.");
    }
    if (unknownReporters.count() > 0) {
      workers.notice(
          summary.file()
              + ": labels whose reporter is not in the store, and is taken to be unknown: "
              + unknownReporters
              + ".");
    }
    return settle(summary, table.excludedRows(), workers);
  }

  private void add(LabelColumns columns, Row row) {
    if (LabelColumns.isBlank(row, columns.type())) {
      blank++;
      return;
    }
    Layout layout = columns.layout();
    int source = Lookup.person(store.ids(), row, layout.source());
    int target = Lookup.person(store.ids(), row, layout.target());
    if (source < 0 || target < 0 || store.graph().findArc(source, target) < 0) {
      notEdges.add(() ->
          BadRow.quote(row.text(layout.source()))
              + " and "
              + BadRow.quote(row.text(layout.target())));
      return;
    }
    pairs.add((long) Math.min(source, target) << 32 | Math.max(source, target));
    typeOf.add(category(types, Limits.TYPES, "types", layout, row, columns.type()));
    subtypeOf.add(category(subtypes, Limits.SUBTYPES, "subtypes", layout, row, columns.subtype()));
    int reporter =
        columns.reporter() < 0 ? -1 : Lookup.person(store.ids(), row, columns.reporter());
    reporterOf.add(reporter);
    if (reporter < 0 && !LabelColumns.isBlank(row, columns.reporter())) {
      unknownReporters.add(() -> BadRow.quote(row.text(columns.reporter())));
    }
  }

  private static int category(
      Categories categories, int limit, String noun, Layout layout, Row row, int column) {
    int number = LabelColumns.isBlank(row, column) ? -1 : categories.add(row.text(column));
    if (number >= limit) {
      throw BadRow.ambiguous(
              "there are more than the limit of "
                  + limit
                  + " "
                  + noun
                  + ". Check that this is the right column.")
          .inColumn(layout.name(column));
    }
    return number;
  }

  private Labels settle(TableSummary table, long excluded, Workers workers) {
    int rows = pairs.size();
    int[] order = IntStream.range(0, rows).toArray();
    LongArrays.radixSortIndirect(order, pairs.elements(), 0, rows, false);
    LongArrayList labelled = new LongArrayList();
    IntArrayList type = new IntArrayList();
    IntArrayList subtype = new IntArrayList();
    IntArrayList reporter = new IntArrayList();
    IntArrayList votes = new IntArrayList();
    for (int from = 0, to = 0; from < rows; from = to) {
      workers.poll();
      votes.clear();
      while (to < rows && pairs.getLong(order[to]) == pairs.getLong(order[from])) {
        votes.add(typeOf.getInt(order[to++]));
      }
      int winner = majority(votes);
      if (winner < 0) {
        tied++;
        continue;
      }
      outvoted += votes.getInt(0) == votes.getInt(votes.size() - 1) ? 0 : 1;
      votes.clear();
      int least = -1;
      for (int i = from; i < to; i++) {
        if (typeOf.getInt(order[i]) == winner) {
          // Unsigned, -1 is the greatest, so it stays only where nobody is named.
          least =
              Integer.compareUnsigned(reporterOf.getInt(order[i]), least) < 0
                  ? reporterOf.getInt(order[i])
                  : least;
          if (subtypeOf.getInt(order[i]) >= 0) {
            votes.add(subtypeOf.getInt(order[i]));
          }
        }
      }
      labelled.add(pairs.getLong(order[from]));
      type.add(winner);
      subtype.add(majority(votes));
      reporter.add(least);
    }
    if (labelled.isEmpty()) {
      throw new BadInputException(table.file() + " labels no edge.");
    }
    LabelSummary summary =
        new LabelSummary(
            table,
            labelled.size(),
            (long) rows - labelled.size() - tied,
            outvoted,
            tied,
            blank,
            notEdges.count(),
            notEdges.examples(),
            excluded);
    return named(
        labelled.toLongArray(),
        type.toIntArray(),
        subtype.toIntArray(),
        reporter.toIntArray(),
        summary);
  }

  /** Sorts the votes and returns the commonest, or -1 if there is no single one. */
  private static int majority(IntArrayList votes) {
    Arrays.sort(votes.elements(), 0, votes.size());
    int winner = -1;
    int most = 0;
    for (int from = 0, to = 0; from < votes.size(); from = to) {
      while (to < votes.size() && votes.getInt(to) == votes.getInt(from)) {
        to++;
      }
      if (to - from >= most) {
        winner = to - from > most ? votes.getInt(from) : -1;
        most = to - from;
      }
    }
    return winner;
  }

  /** Renumbers types and subtypes from the order of their appearance to that of their names. */
  private Labels named(
      long[] labelled, int[] type, int[] subtype, int[] reporter, LabelSummary summary) {
    List<String> typeNames = renumber(type, types.names(), _ -> true);
    List<String> allSubtypes = subtypes.names();
    List<List<String>> subtypeNames =
        IntStream.range(0, typeNames.size())
            .mapToObj(each ->
                renumber(subtype, allSubtypes, label -> type[label] == each && subtype[label] >= 0))
            .toList();
    return new Labels(labelled, type, subtype, reporter, typeNames, subtypeNames, summary);
  }

  private static List<String> renumber(int[] numbers, List<String> names, IntPredicate among) {
    int[] labels = IntStream.range(0, names.isEmpty() ? 0 : numbers.length).filter(among).toArray();
    BitSet used = new BitSet();
    Arrays.stream(labels).forEach(label -> used.set(numbers[label]));
    List<Integer> sorted =
        used.stream()
            .boxed()
            .sorted(Comparator.comparing(number -> Spellings.fold(names.get(number))))
            .toList();
    int[] rank = new int[names.size()];
    for (int i = 0; i < sorted.size(); i++) {
      rank[sorted.get(i)] = i;
    }
    Arrays.stream(labels).forEach(label -> numbers[label] = rank[numbers[label]]);
    return sorted.stream().map(names::get).toList();
  }
}
