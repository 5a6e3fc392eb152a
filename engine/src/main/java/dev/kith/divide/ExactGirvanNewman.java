package dev.kith.divide;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Girvan and Newman's division (PNAS 99, 2002): remove the edge of highest betweenness again and
 * again, and keep the partition of highest modularity. At worst it costs O(m²n).
 */
final class ExactGirvanNewman {
  private final Runnable poll;
  private final PathTable table;
  private final Dendrogram dendrogram = new Dendrogram();
  private final Candidates candidates = new Candidates();
  private final LocalGraph spare = new LocalGraph();
  private final int[] side = new int[PathTable.MAX_VERTICES];

  // For each chosen component: its range of edges, and the one that it would lose next.
  private int[] firstEdge = new int[0];
  private int[] topEdge = new int[0];

  // The ends of each edge, as ranks in its component.
  private int[] lower = new int[0];
  private int[] upper = new int[0];

  ExactGirvanNewman(Runnable poll) {
    this.poll = poll;
    table = new PathTable(poll);
  }

  /** Labels each vertex of the chosen components with a member of its community. */
  void divide(Components components, IntArrayList chosen, int[] label) {
    dendrogram.start(components, chosen);
    load(components, chosen);
    while (!candidates.isEmpty() && !dendrogram.isSettled()) {
      poll.run();
      int part = candidates.take();
      int component = chosen.getInt(part);
      int parted = table.remove(part, lower[topEdge[part]], upper[topEdge[part]], side);
      if (parted > 0) {
        for (int i = 0; i < parted; i++) {
          side[i] = components.member(component, side[i]);
        }
        dendrogram.split(side, 0, parted);
        dendrogram.consider();
      }
      nominate(part, components, component);
    }
    dendrogram.labelBest(components, chosen, label);
  }

  private void load(Components components, IntArrayList chosen) {
    firstEdge = Scratch.fit(firstEdge, chosen.size() + 1);
    topEdge = Scratch.fit(topEdge, chosen.size());
    for (int part = 0; part < chosen.size(); part++) {
      firstEdge[part + 1] = firstEdge[part] + components.edges(chosen.getInt(part));
    }
    lower = Scratch.fit(lower, firstEdge[chosen.size()]);
    upper = Scratch.fit(upper, firstEdge[chosen.size()]);
    table.start(components, chosen);
    candidates.clear(chosen.size());
    for (int part = 0; part < chosen.size(); part++) {
      LocalGraph graph = components.subgraph(chosen.getInt(part), spare);
      for (int e = 0; e < graph.edges(); e++) {
        lower[firstEdge[part] + e] = graph.edgeSource(e);
        upper[firstEdge[part] + e] = graph.edgeTarget(e);
      }
      table.load(part, graph, firstEdge[part]);
      nominate(part, components, chosen.getInt(part));
    }
  }

  /** Queues a component's top edge, if it has any left. */
  private void nominate(int part, Components components, int component) {
    double[] betweenness = table.betweenness();
    double top = Scans.max(betweenness, firstEdge[part], firstEdge[part + 1]);
    if (top > 0) {
      int edge =
          Scans.firstAbove(betweenness, firstEdge[part], firstEdge[part + 1], top * Candidates.TIE);
      topEdge[part] = edge;
      int a = components.member(component, lower[edge]);
      candidates.add(part, top, a, components.member(component, upper[edge]));
    }
  }
}
