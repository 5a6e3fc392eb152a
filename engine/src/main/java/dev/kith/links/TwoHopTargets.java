package dev.kith.links;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;

/** The nodes two hops from a source, in a view that no longer changes. */
final class TwoHopTargets {
  /** Sources repeat often only in a small graph, for which the cache takes at most 16 MiB. */
  private static final int MAX_NODE_COUNT_TO_CACHE = 2048;

  private final TwoHops search;
  private final boolean isCached;
  private final Int2ObjectMap<int[]> targetsBySource = new Int2ObjectOpenHashMap<>();

  TwoHopTargets(LinkGraph view) {
    search = new TwoHops(view);
    isCached = view.lists().people() <= MAX_NODE_COUNT_TO_CACHE;
  }

  int[] find(int source) {
    return isCached
        ? targetsBySource.computeIfAbsent(source, this::searchFrom)
        : searchFrom(source);
  }

  private int[] searchFrom(int source) {
    search.moveTo(source);
    int[] targets = new int[search.size()];
    Arrays.setAll(targets, search::person);
    return targets;
  }
}
