package dev.kith.ego;

import dev.kith.storage.Graph;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The people near a few egos, found a step at a time as they are asked for. */
public final class Surroundings {
  private final Graph graph;
  private final List<int[]> rings = new ArrayList<>();

  public Surroundings(Graph graph, int... egos) {
    this.graph = graph;
    rings.add(Arrays.stream(egos).sorted().distinct().toArray());
  }

  /** The egos and everyone up to this many ties from them, in order. Callers must not change it. */
  public int[] within(int steps) {
    while (rings.size() <= steps) {
      IntSet wider = new IntOpenHashSet(rings.getLast());
      for (int person : rings.getLast()) {
        for (long arc = graph.firstArc(person); arc < graph.firstArc(person + 1); arc++) {
          wider.add(graph.target(arc));
        }
      }
      rings.add(wider.intStream().sorted().toArray());
    }
    return rings.get(steps);
  }
}
