package dev.kith.storage.lists;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.api.Role;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Spellings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps a model from being given the answer as one of its features. */
final class LabelLeak {
  private LabelLeak() {}

  /** Refuses labels whose column of types or subtypes went into the store as a count. */
  static void refuse(TableSummary labels, IngestSummary store) {
    for (TableSummary.Column column : labels.columns()) {
      if (column.role() != Role.TYPE && column.role() != Role.SUBTYPE) {
        continue;
      }
      for (TableSummary table : store.tables()) {
        if (counts(table, column.name()) && (labels.header() || isSameFile(labels, table))) {
          throw new BadInputException(
              "The column "
                  + BadRow.quote(column.name())
                  + " is the label in "
                  + labels.file()
                  + " and a count in "
                  + table.file()
                  + ", so a model would be given the answer. Read the edges with --type-column "
                  + column.name()
                  + ", or choose the counts with --columns.");
        }
      }
    }
  }

  private static boolean counts(TableSummary table, String name) {
    return table.columns().stream()
        .filter(column -> column.role() == Role.COUNT)
        .anyMatch(column -> Spellings.fold(column.name()).equals(Spellings.fold(name)));
  }

  private static boolean isSameFile(TableSummary one, TableSummary other) {
    try {
      Path file = Path.of(one.file());
      return Files.isRegularFile(file) && Files.isSameFile(file, Path.of(other.file()));
    } catch (IOException _) {
      return false; // A store outlives the files that it was read from.
    }
  }
}
