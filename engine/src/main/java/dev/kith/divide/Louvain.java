package dev.kith.divide;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The Louvain method (Blondel and others, J. Stat. Mech. 2008) in integers and in a fixed order,
 * with a queue that revisits only nodes whose neighbourhood has changed (Traag and others, Sci.
 * Rep. 9, 2019). Only connected parts of a community are merged into a node, so every community is
 * connected. It costs about O(m).
 */
final class Louvain {
  /** Caps a level's work at so many passes over its edges, in case moves trickle on and on. */
  private static final int MAX_PASSES = 16;

  private static final int ARCS_BETWEEN_POLLS = 1 << 16;
  private static final int NODES_BETWEEN_POLLS = 1 << 8;

  /**
   * A weighted graph whose nodes stand for sets of vertices. Edges inside a node are left out. The
   * first level is the ego network itself: it has no weights, and nodes of no volume take no part.
   */
  private static final class Level {
    int nodes;
    int[] offsets = new int[0];
    int[] targets = new int[0];
    int[] weights = new int[0];
    int[] volume = new int[0];
  }

  private final Runnable poll;
  private final Level first = new Level();
  private final Level odd = new Level();
  private final Level even = new Level();

  /** By vertex, its node on the level in hand; -1 if it takes no part. */
  private int[] nodeOf = new int[0];

  private int[] community = new int[0];
  private int[] communityVolume = new int[0];
  private int[] group = new int[0];
  private int[] queue = new int[0];
  private boolean[] queued = new boolean[0];

  /** The weight from the node in hand to each community in {@link #linked}; else zero. */
  private int[] link = new int[0];

  private int[] linked = new int[0];

  Louvain(Runnable poll) {
    this.poll = poll;
  }

  /** Labels each vertex of the chosen components with a member of its community. */
  void divide(Components components, IntArrayList chosen, int[] label) {
    LocalGraph graph = components.graph();
    int vertices = graph.vertices();
    load(components, chosen);
    Level level = first;
    while (moveNodes(level, 2L * graph.edges())) {
      Level merged = level == odd ? even : odd;
      merge(level, merged);
      for (int v = 0; v < vertices; v++) {
        nodeOf[v] = nodeOf[v] < 0 ? -1 : group[nodeOf[v]];
      }
      if (merged.nodes == level.nodes) {
        break;
      }
      level = merged;
    }
    int[] representative = group;
    for (int v = 0; v < vertices; v++) {
      if (nodeOf[v] >= 0) {
        representative[nodeOf[v]] = v;
      }
    }
    for (int v = 0; v < vertices; v++) {
      if (nodeOf[v] >= 0) {
        label[v] = representative[nodeOf[v]];
      }
    }
  }

  private void load(Components components, IntArrayList chosen) {
    LocalGraph graph = components.graph();
    int vertices = graph.vertices();
    nodeOf = Scratch.fit(nodeOf, vertices);
    community = Scratch.fit(community, vertices);
    communityVolume = Scratch.fit(communityVolume, vertices);
    group = Scratch.fit(group, vertices);
    queue = Scratch.fit(queue, vertices + 1);
    queued = Scratch.fit(queued, vertices);
    link = Scratch.fit(link, vertices);
    linked = Scratch.fit(linked, vertices + 1);
    first.nodes = vertices;
    first.offsets = graph.offsets();
    first.targets = graph.targets();
    first.volume = Scratch.fit(first.volume, vertices);
    Arrays.fill(nodeOf, 0, vertices, -1);
    Arrays.fill(first.volume, 0, vertices, 0);
    for (int i = 0; i < chosen.size(); i++) {
      int component = chosen.getInt(i);
      for (int rank = 0; rank < components.vertices(component); rank++) {
        int v = components.member(component, rank);
        nodeOf[v] = v;
        first.volume[v] = graph.degree(v);
      }
    }
  }

  /** Moves nodes, each alone at first, to where modularity gains most. Returns whether any did. */
  private boolean moveNodes(Level level, long totalVolume) {
    int nodes = level.nodes;
    // A ring with one place to spare, so that full differs from empty.
    int head = 0;
    int tail = 0;
    for (int v = 0; v < nodes; v++) {
      community[v] = v;
      communityVolume[v] = level.volume[v];
      queue[tail] = v;
      tail += Math.min(level.volume[v], 1);
      queued[v] = true;
    }
    boolean moved = false;
    long maxWork = (long) MAX_PASSES * level.offsets[nodes];
    for (long work = 0, nextPoll = 0; head != tail && work < maxWork; ) {
      if (work >= nextPoll) {
        poll.run();
        nextPoll = work + ARCS_BETWEEN_POLLS;
      }
      int v = queue[head];
      work += level.offsets[v + 1] - level.offsets[v];
      head = head == nodes ? 0 : head + 1;
      queued[v] = false;
      int from = community[v];
      int to = moveToBest(level, v, totalVolume);
      if (to != from) {
        moved = true;
        for (int i = level.offsets[v], end = level.offsets[v + 1]; i < end; i++) {
          int w = level.targets[i];
          if (!queued[w] && community[w] != to) {
            queued[w] = true;
            queue[tail] = w;
            tail = tail == nodes ? 0 : tail + 1;
          }
        }
      }
    }
    return moved;
  }

  /** Moves a node to the best community, its own or the first met in a tie, and returns that. */
  private int moveToBest(Level level, int v, long totalVolume) {
    int count = addLinks(level, v, community, 0);
    int volume = level.volume[v];
    int best = community[v];
    communityVolume[best] -= volume;
    long bestGain = link[best] * totalVolume - (long) communityVolume[best] * volume;
    for (int i = 0; i < count; i++) {
      int candidate = linked[i];
      long gain = link[candidate] * totalVolume - (long) communityVolume[candidate] * volume;
      link[candidate] = 0;
      if (gain > bestGain) {
        bestGain = gain;
        best = candidate;
      }
    }
    communityVolume[best] += volume;
    community[v] = best;
    return best;
  }

  /** Adds a node's edges to {@link #link} by their far end's set; returns the new count of sets. */
  private int addLinks(Level level, int v, int[] setOf, int count) {
    int[] targets = level.targets;
    int[] weights = level.weights;
    for (int i = level.offsets[v], end = level.offsets[v + 1]; i < end; i++) {
      int set = setOf[targets[i]];
      int before = link[set];
      link[set] = before + (level == first ? 1 : weights[i]);
      // Counts a set when first met, without a branch that could not be predicted.
      linked[count] = set;
      count += (before - 1) >>> 31;
    }
    return count;
  }

  /** Makes a node of each connected part of each community, and notes it in {@link #group}. */
  private void merge(Level level, Level merged) {
    int listed = findGroups(level);
    int groups = group[queue[listed - 1]] + 1;
    merged.nodes = groups;
    merged.offsets = Scratch.fit(merged.offsets, groups + 1);
    merged.volume = Scratch.fit(merged.volume, groups);
    int mostArcs = (int) Math.min(level.offsets[level.nodes], (long) groups * groups);
    merged.targets = Scratch.fit(merged.targets, mostArcs);
    merged.weights = Scratch.fit(merged.weights, mostArcs);
    int arcs = 0;
    for (int node = 0, position = 0; node < groups; node++) {
      if (node % NODES_BETWEEN_POLLS == 0) {
        poll.run();
      }
      int count = 0;
      int volume = 0;
      for (; position < listed && group[queue[position]] == node; position++) {
        count = addLinks(level, queue[position], group, count);
        volume += level.volume[queue[position]];
      }
      for (int i = 0; i < count; i++) {
        int other = linked[i];
        if (other != node) {
          merged.targets[arcs] = other;
          merged.weights[arcs++] = link[other];
        }
        link[other] = 0;
      }
      merged.volume[node] = volume;
      merged.offsets[node + 1] = arcs;
    }
  }

  /**
   * Numbers the connected parts of communities, lists their nodes part by part in {@link #queue},
   * and returns the length of that list.
   */
  private int findGroups(Level level) {
    Arrays.fill(group, 0, level.nodes, -1);
    int groups = 0;
    int size = 0;
    for (int root = 0; root < level.nodes; root++) {
      if (group[root] >= 0 || level.volume[root] == 0) {
        continue;
      }
      // What is left of the community's volume tells when all of it is found.
      int own = community[root];
      int missing = communityVolume[own] - level.volume[root];
      group[root] = groups;
      int head = size;
      queue[size++] = root;
      for (; head < size && missing > 0; head++) {
        int v = queue[head];
        for (int i = level.offsets[v], end = level.offsets[v + 1]; i < end; i++) {
          int w = level.targets[i];
          if (group[w] < 0 && community[w] == own) {
            group[w] = groups;
            queue[size++] = w;
            missing -= level.volume[w];
          }
        }
      }
      groups++;
    }
    return size;
  }
}
