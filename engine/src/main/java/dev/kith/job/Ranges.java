package dev.kith.job;

import dev.kith.api.Shard;
import dev.kith.storage.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A list of egos, cut into ranges of about equal cost. The cuts depend on the graph alone, so every
 * thread count, process and restart sees the same ranges.
 */
public final class Ranges {
  /** Enough to keep 128 cores busy to the end. */
  private static final int WANTED = 1024;

  /** Bounds on a range's cost: worth scheduling, yet a second's work and a few megabytes out. */
  private static final long LEAST_COST = 1 << 12;

  private static final long MOST_COST = 1 << 19;

  private final int @Nullable [] people;
  private final IntArrayList starts = IntArrayList.of(0);
  private final LongArrayList costs = new LongArrayList();

  /** For each range and one more, how many arcs the ranges before it have. */
  private final LongArrayList firstArcs = LongArrayList.of(0);

  private final long usualCost;

  private Ranges(Graph graph, int @Nullable [] people, int size) {
    this.people = people;
    long total = 0;
    for (int i = 0; i < size; i++) {
      total += cost(graph.degree(ego(i)));
    }
    usualCost = Math.clamp(total / WANTED, LEAST_COST, MOST_COST);
    long cost = 0;
    long degrees = 0;
    for (int i = 0; i < size; i++) {
      int degree = graph.degree(ego(i));
      cost += cost(degree);
      degrees += degree;
      if (cost >= usualCost || i == size - 1) {
        starts.add(i + 1);
        costs.add(cost);
        firstArcs.add(degrees);
        cost = 0;
      }
    }
  }

  public static Ranges everyone(Graph graph) {
    return new Ranges(graph, null, graph.people());
  }

  public static Ranges of(Graph graph, int[] people) {
    return new Ranges(graph, people, people.length);
  }

  /** Friends, plus the edges among them, which grow with the square until circles stop growing. */
  private static long cost(long degree) {
    return 1 + degree + degree * Math.min(degree, 1024) / 64;
  }

  int count() {
    return costs.size();
  }

  /** The position in the list of the range's first ego. */
  int start(int range) {
    return starts.getInt(range);
  }

  int end(int range) {
    return starts.getInt(range + 1);
  }

  /** The range that holds a position. */
  int rangeAt(int position) {
    int found = Arrays.binarySearch(starts.elements(), 0, starts.size(), position);
    return found >= 0 ? found : ~found - 1;
  }

  /** The person at a position in the list. */
  public int ego(int position) {
    return people == null ? position : people[position];
  }

  long arcs(int range) {
    return getFirstArc(range + 1) - getFirstArc(range);
  }

  /** For {@link #everyone}, this is an arc index of the graph. */
  long getFirstArc(int range) {
    return firstArcs.getLong(range);
  }

  long getCost(int range) {
    return costs.getLong(range);
  }

  long getTotalCost() {
    return costs.longStream().sum();
  }

  /** Selects the ranges that start in {@code [startArc, endArc)}. */
  BitSet selectArcs(long startArc, long endArc) {
    BitSet selected = new BitSet();
    selected.set(findFirstRangeFrom(startArc), findFirstRangeFrom(endArc));
    return selected;
  }

  private int findFirstRangeFrom(long arc) {
    int index = Arrays.binarySearch(firstArcs.elements(), 0, firstArcs.size(), arc);
    if (index < 0) {
      return ~index;
    }
    // Ranges of isolated nodes have no arcs, so several ranges may start at one arc.
    while (index > 0 && getFirstArc(index - 1) == arc) {
      index--;
    }
    return index;
  }

  /** The arcs of all the egos. */
  public long arcs() {
    return getFirstArc(count());
  }

  /** The shard, from 1, that each range belongs to. A shard is a run of ranges. */
  int[] shards(int count) {
    double total = (double) getTotalCost();
    int[] shards = new int[count()];
    long before = 0;
    for (int range = 0; range < shards.length; range++) {
      shards[range] = 1 + (int) ((before + costs.getLong(range) / 2) / total * count);
      before += costs.getLong(range);
    }
    return shards;
  }

  /** The egos of one shard. */
  public Ranges part(Shard shard, Graph graph) {
    int[] shards = shards(shard.count());
    return of(
        graph,
        IntStream.range(0, count())
            .filter(range -> shards[range] == shard.index())
            .flatMap(range -> IntStream.range(start(range), end(range)))
            .map(this::ego)
            .toArray());
  }

  int[] inOrder() {
    return IntStream.range(0, count()).toArray();
  }

  /** Ranges that hold a hub come first, so that none is left for last; the rest stay in order. */
  int[] costliestFirst() {
    return IntStream.range(0, count())
        .boxed()
        .sorted(Comparator.comparingLong(range -> -(costs.getLong(range) / usualCost)))
        .mapToInt(range -> range)
        .toArray();
  }
}
