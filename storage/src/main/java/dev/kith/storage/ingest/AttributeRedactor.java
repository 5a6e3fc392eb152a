package dev.kith.storage.ingest;

import dev.kith.storage.Ids;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.IdSearch;
import dev.kith.storage.cell.Spellings;
import dev.kith.storage.read.Names;
import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Removes the attribute values that contain an excluded id. A short number, such as 42, is taken
 * for an id only in a column that refers to people, so an age of 42 stays.
 */
record AttributeRedactor(IdSearch search, Numbering nodes, Workers workers) {
  /** Values alone show that a column refers to people only if this many distinct ones are ids. */
  private static final int MIN_DISTINCT_IDS = 3;

  private static final Pattern LIST_DELIMITER = Pattern.compile("[\\s;,|\\[\\]{}()\"']+");

  /** Copies the cells of a column to partition 0 of {@code output}, but for the redacted ones. */
  void copyRedacted(String columnName, TextRecords cells, boolean numeric, Spill output) {
    long[] positions = cells.positions();
    Boolean refersToPeople = null;
    long redactedCount = 0;
    Spill.Writer writer = output.writer(1);
    for (long position : positions) {
      workers.poll();
      byte[] cell = cells.text(position);
      String text = NodeRows.textOf(cell);
      boolean redacted = search.containsAnyId(text) && !nodes.containsId(text);
      if (redacted && !search.containsIdInValue(text)) {
        if (refersToPeople == null) {
          refersToPeople = refersToPeople(columnName, cells, positions, numeric);
        }
        redacted = refersToPeople;
      }
      if (redacted) {
        redactedCount++;
      } else {
        TextRecords.write(writer, 0, cell, cells.value(position));
      }
    }
    writer.flush();
    if (redactedCount > 0) {
      workers.notice(
          String.format(
              Locale.ROOT,
              "Values of the attribute %s that contain an excluded id are left unknown: %,d.",
              BadRow.quote(columnName),
              redactedCount));
    }
  }

  /** Decides by the column's name, and by how many of its other values are ids of nodes. */
  private boolean refersToPeople(
      String columnName, TextRecords cells, long[] positions, boolean numeric) {
    if (Names.refersToPeople(columnName) || (!numeric && Names.mayListPeople(columnName))) {
      return true;
    }
    long itemCount = 0;
    long idCount = 0;
    long maxId = 0;
    LongOpenHashSet distinctIds = new LongOpenHashSet();
    for (long position : positions) {
      workers.poll();
      for (String rawItem : LIST_DELIMITER.split(NodeRows.textOf(cells.text(position)), -1)) {
        String item = Spellings.tidy(rawItem);
        // 0 and -1 are the usual placeholders for nobody.
        if (item.isEmpty() || item.equals("0") || item.equals("-1") || search.containsAnyId(item)) {
          continue;
        }
        itemCount++;
        if (nodes.containsId(item)) {
          idCount++;
          if (Ids.isInteger(item)) {
            maxId = Math.max(maxId, Long.parseLong(item));
            if (distinctIds.size() < MIN_DISTINCT_IDS) {
              distinctIds.add(Long.parseLong(item));
            }
          }
        }
      }
    }
    if (Names.mayReferToPeople(columnName)) {
      return 2 * idCount >= itemCount;
    }
    // Where most small integers are ids, so are most ages and counts.
    boolean sparseIds = nodes.countIntegerIdsUpTo(maxId) <= maxId / 4;
    return sparseIds && distinctIds.size() == MIN_DISTINCT_IDS && 4 * idCount >= 3 * itemCount;
  }
}
