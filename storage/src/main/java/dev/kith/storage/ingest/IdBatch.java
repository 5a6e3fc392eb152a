package dev.kith.storage.ingest;

import dev.kith.storage.Ids;
import dev.kith.storage.read.Row;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Ids that wait for their numbers. A worker owns it, and asks for many at once so as to take few
 * locks.
 */
final class IdBatch {
  static final int CAPACITY = 1 << 14;

  /** Each integer id. For a text, the table keeps its hash here. */
  final long[] integers;

  /** Null where the id is an integer. */
  final @Nullable String[] texts;

  final int[] numbers;

  /** Scratch: the indexes of the ids that need a hash map, and the same grouped by shard. */
  final int[] hashed;

  final int[] order;
  int size;

  IdBatch(int capacity) {
    integers = new long[capacity];
    texts = new String[capacity];
    numbers = new int[capacity];
    hashed = new int[capacity];
    order = new int[capacity];
  }

  void add(String id) {
    boolean integer = Ids.isInteger(id);
    integers[size] = integer ? Long.parseLong(id) : 0;
    texts[size++] = integer ? null : id;
  }

  void add(Row row, int column) {
    if (row.isInteger(column)) {
      integers[size] = row.integer(column);
      texts[size++] = null;
    } else {
      texts[size++] = row.text(column);
    }
  }

  /** The id at an index, as it was written. */
  String id(int index) {
    return Objects.requireNonNullElseGet(texts[index], () -> Long.toString(integers[index]));
  }
}
