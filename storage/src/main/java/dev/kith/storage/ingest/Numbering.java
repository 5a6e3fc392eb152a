package dev.kith.storage.ingest;

import static dev.kith.storage.format.Layouts.LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.storage.Ids;
import dev.kith.storage.format.ColumnWriter;
import dev.kith.storage.format.Manifest;
import dev.kith.storage.format.StoreFolder;
import dev.kith.storage.format.TextsWriter;
import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * People's final numbers, which follow the order of their ids. Making it writes the store's id
 * columns.
 */
final class Numbering {
  private static final int INTEGERS = 0;
  private static final int TEXTS = 1;

  /** The final number for each provisional one. */
  private final int[] people;

  /** For each person, their integer id or the position of their text. */
  private final MemorySegment ids;

  private final TextRecords texts;
  private final int integerCount;

  /** Empties the table. What {@link #id} needs stays off the heap, in the arena. */
  Numbering(IdTable table, Path scratch, StoreFolder store, Arena arena, Workers workers) {
    int size = table.size();
    try (Phase phase = workers.phase("Sorting ids", size, "people")) {
      // By way of the disk, so that the table and the arrays below are never on the heap together.
      Spill spill = new Spill(scratch, "ids", 2, workers);
      spill(table, spill, workers);
      people = new int[size];
      ids = arena.allocate((long) size * Long.BYTES);
      integerCount = sortIntegers(spill.map(INTEGERS, arena), store, workers);
      phase.advance(integerCount);
      texts = new TextRecords(spill.map(TEXTS, arena), workers);
      sortTexts(store, workers);
      phase.advance((long) size - integerCount);
    }
  }

  private static void spill(IdTable table, Spill spill, Workers workers) {
    Spill.Writer out = spill.writer(1);
    table.drain(
        new IdTable.Visitor() {
          @Override
          public void integer(long id, int number) {
            out.room(INTEGERS, 2 * Long.BYTES).putLong(id).putLong(number);
          }

          @Override
          public void text(String id, int number) {
            workers.poll();
            TextRecords.write(out, TEXTS, id.getBytes(UTF_8), number);
          }
        });
    out.flush();
  }

  private int sortIntegers(MemorySegment records, StoreFolder store, Workers workers) {
    int count = (int) (records.byteSize() / (2 * Long.BYTES));
    long[] values = new long[count];
    long[] numbers = new long[count];
    for (int i = 0; i < count; i++) {
      Cancellation.pollPeriodically(workers, i);
      values[i] = records.getAtIndex(LONG, 2L * i);
      numbers[i] = records.getAtIndex(LONG, 2L * i + 1);
    }
    PairSort.sort(values, numbers, 0, count, workers);
    try (ColumnWriter out = store.column(Manifest.INTEGER_IDS)) {
      for (int person = 0; person < count; person++) {
        Cancellation.pollPeriodically(workers, person);
        people[(int) numbers[person]] = person;
        ids.setAtIndex(LONG, person, values[person]);
        out.room(Long.BYTES).putLong(values[person]);
      }
      out.finish();
    }
    return count;
  }

  private void sortTexts(StoreFolder store, Workers workers) {
    try (TextsWriter out = store.texts(Manifest.TEXT_IDS)) {
      int person = integerCount;
      for (long record : texts.sorted()) {
        workers.poll();
        people[texts.value(record)] = person;
        ids.setAtIndex(LONG, person++, record);
        out.add(texts.text(record));
      }
      out.finish();
    }
  }

  int size() {
    return people.length;
  }

  int integerCount() {
    return integerCount;
  }

  int person(int provisional) {
    return people[provisional];
  }

  /**
   * The least id among a range of provisional numbers, as an example that does not depend on
   * timing.
   */
  String leastId(int from, int to) {
    return id(Arrays.stream(people, from, to).min().orElseThrow());
  }

  boolean containsId(String id) {
    if (Ids.isInteger(id)) {
      int count = countIntegerIdsUpTo(Long.parseLong(id));
      return count > 0 && ids.getAtIndex(LONG, count - 1L) == Long.parseLong(id);
    }
    byte[] utf8 = id.getBytes(UTF_8);
    int end =
        findFirst(
            integerCount,
            size(),
            node -> Arrays.compareUnsigned(texts.text(ids.getAtIndex(LONG, node)), utf8) > 0);
    return end > integerCount && id(end - 1).equals(id);
  }

  int countIntegerIdsUpTo(long maxId) {
    return findFirst(0, integerCount, node -> ids.getAtIndex(LONG, node) > maxId);
  }

  /**
   * Binary search for the first node in {@code [from, to)} that passes a monotonic test, or {@code
   * to}.
   */
  private static int findFirst(int from, int to, IntPredicate test) {
    int low = from;
    for (int high = to; low < high; ) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  String id(int person) {
    long id = ids.getAtIndex(LONG, person);
    return person < integerCount ? Long.toString(id) : new String(texts.text(id), UTF_8);
  }
}
