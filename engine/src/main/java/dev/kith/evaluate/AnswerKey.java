package dev.kith.evaluate;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Labelled pairs of ids, numbered from 0 and found either way round. Where a pair is labelled more
 * than once the majority wins, as in training. A label takes about 40 bytes, besides its ids.
 */
final class AnswerKey {
  static final int NONE = -1;

  private final Object2IntMap<String> people = new Object2IntOpenHashMap<>();
  private final Long2IntMap pairs = new Long2IntOpenHashMap();
  private final IntArrayList lastRowOfPair = new IntArrayList();

  /** For each row, the one before it that labels the same pair. */
  private final IntArrayList earlierRows = new IntArrayList();

  private final IntArrayList types = new IntArrayList();
  private final IntArrayList subtypes = new IntArrayList();

  AnswerKey() {
    people.defaultReturnValue(NONE);
    pairs.defaultReturnValue(NONE);
  }

  void add(String source, String target, int type, int subtype) {
    people.putIfAbsent(source, people.size());
    people.putIfAbsent(target, people.size());
    int pair = pairs.putIfAbsent(keyOf(source, target), size());
    if (pair == NONE) {
      pair = size();
      lastRowOfPair.add(NONE);
    }
    earlierRows.add(lastRowOfPair.set(pair, types.size()));
    types.add(type);
    subtypes.add(subtype);
  }

  int size() {
    return lastRowOfPair.size();
  }

  /** The pair's number, or {@link #NONE}. */
  int find(String source, String target) {
    return pairs.get(keyOf(source, target));
  }

  /** {@link #NONE} if its labels disagree and none has a majority. */
  int type(int pair) {
    return majority(rowsOf(pair).map(types::getInt));
  }

  /** {@link #NONE} if the labels of the pair's type settle on none. */
  int subtype(int pair) {
    int type = type(pair);
    return majority(
        rowsOf(pair)
            .filter(row -> types.getInt(row) == type)
            .map(subtypes::getInt)
            .filter(subtype -> subtype != NONE));
  }

  /** Negative, and so no pair's, if either id is unknown. */
  private long keyOf(String source, String target) {
    int one = people.getInt(source);
    int other = people.getInt(target);
    return ((long) Math.min(one, other) << Integer.SIZE) | Math.max(one, other);
  }

  private IntStream rowsOf(int pair) {
    return IntStream.iterate(lastRowOfPair.getInt(pair), row -> row != NONE, earlierRows::getInt);
  }

  private static int majority(IntStream votes) {
    List<Integer> cast = votes.boxed().toList();
    if (cast.size() < 2) {
      return cast.isEmpty() ? NONE : cast.getFirst();
    }
    Map<Integer, Long> counts = cast.stream().collect(groupingBy(identity(), counting()));
    Map.Entry<Integer, Long> most =
        Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
    return Collections.frequency(counts.values(), most.getValue()) == 1 ? most.getKey() : NONE;
  }
}
