package dev.kith.storage.lists;

import dev.kith.storage.Store;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.task.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Counts rows that the store does not know, and keeps the first few as examples. */
final class Strangers {
  private static final int EXAMPLES = 3;

  private final List<String> examples = new ArrayList<>();
  private long count;

  void add(Supplier<String> example) {
    if (count++ < EXAMPLES) {
      examples.add(example.get());
    }
  }

  long count() {
    return count;
  }

  List<String> examples() {
    return examples;
  }

  /** For a table of people: counts these in a notice, or refuses it if it has no others. */
  void reportIds(TableSummary table, boolean anyKnown, Store store, Workers workers) {
    if (count > 0 && !anyKnown) {
      throw new BadInputException(
          "Nobody in "
              + table.file()
              + " is in the store. It has ids such as "
              + examples.getFirst()
              + ", and the store has ids such as "
              + BadRow.quote(store.ids().id(0))
              + ".");
    }
    if (count > 0) {
      workers.notice(table.file() + ": ids that are not in the store: " + this + ".");
    }
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%,d, such as %s", count, String.join("; ", examples));
  }
}
