package dev.kith.storage.lists;

import dev.kith.storage.Ids;
import dev.kith.storage.Store;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.read.OptOuts;
import dev.kith.storage.read.Row;
import dev.kith.storage.read.Shape;
import dev.kith.storage.read.Table;
import dev.kith.storage.task.Workers;
import java.nio.file.Path;
import java.util.List;

/** What reading any table against a store takes. */
final class Lookup {
  private Lookup() {}

  static Table table(Shape shape, Path path, ReadOptions options, Store store, Workers workers) {
    return new Table(shape, List.of(path), options, workers)
        .about(id -> store.ids().find(id) >= 0)
        .without(OptOuts.requireAbsent(options, store, workers));
  }

  /**
   * The person that a cell names, or -1. Failing the id itself, 52.0 finds 52: pandas writes a
   * column with gaps so.
   */
  static int person(Ids ids, Row row, int column) {
    if (row.isInteger(column)) {
      return ids.find(row.integer(column));
    }
    String id = row.text(column);
    int person = ids.find(id);
    return person < 0
            && id.endsWith(".0")
            && id.length() <= 17
            && Ids.isInteger(id.substring(0, id.length() - 2))
        ? ids.find(id.substring(0, id.length() - 2))
        : person;
  }
}
