package dev.kith.storage.ingest;

import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Spellings;
import dev.kith.storage.task.Workers;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Points out ids that are valid but more likely to be mistakes. Ids are never changed, so it only
 * gives notice.
 */
final class OddIds {
  /** Past this many text ids, comparing their spellings would take too much of the heap. */
  private static final int MOST_TO_COMPARE = 1_000_000;

  private OddIds() {}

  static void notice(Numbering numbering, Workers workers) {
    int integers = numbering.integerCount();
    int texts = numbering.size() - integers;
    if (texts > 0 && texts <= integers / 4) {
      workers.notice(
          String.format(
              Locale.ROOT,
              "Most ids are integers, but not %,d of them, such as %s. Each is taken to be a person.",
              texts,
              BadRow.quote(numbering.id(numbering.size() - 1))));
    }
    if (texts > MOST_TO_COMPARE) {
      return;
    }
    // Each key is the hash of a folded id above its person, so ids that fold alike sort together.
    long[] keys =
        IntStream.range(integers, numbering.size())
            .mapToLong(person -> {
              Cancellation.pollPeriodically(workers, person);
              return (long) Spellings.fold(numbering.id(person)).hashCode() << 32 | person;
            })
            .toArray();
    Arrays.sort(keys);
    for (int i = 1; i < keys.length; i++) {
      if (keys[i] >>> 32 == keys[i - 1] >>> 32) {
        workers.poll();
        String one = numbering.id((int) keys[i - 1]);
        String other = numbering.id((int) keys[i]);
        if (Spellings.fold(one).equals(Spellings.fold(other))) {
          workers.notice(
              "Some ids differ only in letter case, spacing or Unicode form, such as "
                  + BadRow.quote(one)
                  + " and "
                  + BadRow.quote(other)
                  + ". They are taken to be different people.");
          return;
        }
      }
    }
  }
}
