package dev.kith.baselines;

import dev.kith.labels.LabelIndex;
import dev.kith.labels.LabelView;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;

/**
 * ProbWP's likeness of people. A person's signature is the set of their labelled friends, each with
 * the tie's type, and min-hashes estimate how far two signatures overlap. Thread-safe.
 */
public final class Signatures {
  private static final int HASHES = 20;
  private static final int MOST_SIMILAR = 32;

  /** Of the people who share one min-hash, so many are looked at. */
  private static final int MOST_SHARING = 256;

  /** A person, and the estimate of their Jaccard similarity to another. */
  record Similar(int person, float likeness) {}

  final LabelView labels;
  private final LabelIndex index;
  private final int[] people;

  /**
   * For each hash function, each min-hash above the place in {@link #people} of who has it, sorted.
   */
  private final long[][] tables = new long[HASHES][];

  private final AtomicReferenceArray<List<Similar>> found;

  public Signatures(LabelView labels) {
    this.labels = labels;
    index = labels.index();
    people =
        IntStream.range(0, index.labels().size())
            .flatMap(
                label -> IntStream.of(index.labels().source(label), index.labels().target(label)))
            .sorted()
            .distinct()
            .filter(person -> minHash(person, 0) != Integer.MAX_VALUE)
            .toArray();
    found = new AtomicReferenceArray<>(people.length);
    for (int hash = 0; hash < HASHES; hash++) {
      long[] table = new long[people.length];
      for (int place = 0; place < people.length; place++) {
        table[place] = (long) minHash(people[place], hash) << 32 | place;
      }
      LongArrays.radixSort(table);
      tables[hash] = table;
    }
  }

  private int minHash(int person, int hash) {
    int slot = index.slot(person);
    int least = Integer.MAX_VALUE;
    for (int link = index.firstLink(slot); link < index.firstLink(slot + 1); link++) {
      if (labels.shows(link)) {
        long element =
            (long) index.partner(link) << 32 | (long) index.channel(link, 0) * HASHES + hash;
        least = Math.min(least, (int) (HashCommon.murmurHash3(element + 1) >>> 34));
      }
    }
    return least;
  }

  /** The most similar people, the person among them; nobody for someone without a label. */
  List<Similar> similarTo(int person) {
    int place = Arrays.binarySearch(people, person);
    if (place < 0) {
      return List.of();
    }
    if (found.get(place) == null) {
      found.set(place, search(place));
    }
    return found.get(place);
  }

  private List<Similar> search(int own) {
    Int2IntOpenHashMap shared = new Int2IntOpenHashMap();
    for (int hash = 0; hash < HASHES; hash++) {
      long[] table = tables[hash];
      long entry = (long) minHash(people[own], hash) << 32 | own;
      int middle = Arrays.binarySearch(table, entry);
      int end = Math.min(table.length, middle + MOST_SHARING / 2);
      for (int at = Math.max(0, middle - MOST_SHARING / 2); at < end; at++) {
        if (table[at] >>> 32 == entry >>> 32) {
          shared.addTo((int) table[at], 1);
        }
      }
    }
    return shared.int2IntEntrySet().stream()
        .map(other -> new Similar(people[other.getIntKey()], (float) other.getIntValue() / HASHES))
        .sorted(
            Comparator.comparingDouble(Similar::likeness)
                .reversed()
                .thenComparingInt(Similar::person))
        .limit(MOST_SIMILAR)
        .toList();
  }
}
