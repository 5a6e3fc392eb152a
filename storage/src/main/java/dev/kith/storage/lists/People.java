package dev.kith.storage.lists;

import dev.kith.storage.Store;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.read.Layout;
import dev.kith.storage.read.Shape;
import dev.kith.storage.read.Table;
import dev.kith.storage.task.Workers;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.TreeSet;

/** The people of a store that a list names, ascending and each once. */
public final class People {
  private final TableSummary table;
  private final int[] people;
  private final long unknown;

  private People(TableSummary table, int[] people, long unknown) {
    this.table = table;
    this.people = people;
    this.unknown = unknown;
  }

  /** Reads a list. Unknown ids are counted in a notice, and refused if there are no others. */
  public static People read(Path path, ReadOptions options, Store store, Workers workers) {
    BitSet found = new BitSet();
    Strangers strangers = new Strangers();
    Table list = Lookup.table(Shape.PEOPLE, path, options, store, workers);
    TableSummary table =
        list.readInOrder(
            Layout::source,
            (column, row) -> {
              int person = Lookup.person(store.ids(), row, column);
              if (person >= 0) {
                found.set(person);
              } else {
                strangers.add(() -> BadRow.quote(row.text(column)));
              }
            });
    for (String id : new TreeSet<>(list.getCandidateIds())) {
      int person = store.ids().find(id);
      if (person >= 0 && !found.get(person)) {
        found.set(person);
        workers.notice(
            "%s: %s looks like a header or a comment, but is read as an id because the store has it."
                .formatted(table.file(), BadRow.quote(id)));
      }
    }
    if (found.isEmpty() && table.rows() == 0 && !table.header()) {
      throw new BadInputException(table.file() + " is empty but for comments.");
    }
    strangers.reportIds(table, !found.isEmpty(), store, workers);
    return new People(table, found.stream().toArray(), strangers.count());
  }

  public int size() {
    return people.length;
  }

  public int person(int index) {
    return people[index];
  }

  public int[] toArray() {
    return people.clone();
  }

  /** Rows whose id is not in the store. */
  public long unknown() {
    return unknown;
  }

  public TableSummary table() {
    return table;
  }
}
