package dev.kith.divide;

import it.unimi.dsi.fastutil.doubles.DoubleHeaps;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Girvan-Newman in strides. The piece with the edge of highest betweenness loses its top 3% of
 * edges at once, and the search ends when modularity has fallen 0.05 below its best. That takes
 * O(log m) rounds of O(mn).
 */
final class BatchGirvanNewman {
  private static final int PERCENT_REMOVED = 3;
  private static final double MAX_DECLINE = 0.05;

  private final Betweenness betweenness;
  private final Dendrogram dendrogram = new Dendrogram();
  private final Candidates candidates = new Candidates();
  private final LocalGraph remainder = new LocalGraph();
  private final Components fragments = new Components();
  private final LocalGraph spare = new LocalGraph();

  /** The vertices of all pieces, each ascending. A piece is known by where it starts here. */
  private int[] members = new int[0];

  private int[] formerMembers = new int[0];

  // By piece.
  private int[] vertices = new int[0];
  private int[] firstEdge = new int[0];
  private int[] edges = new int[0];

  // By edge. The ends are ranks in the piece.
  private int[] lower = new int[0];
  private int[] upper = new int[0];
  private double[] scores = new double[0];

  private double[] highest = new double[0];

  BatchGirvanNewman(Runnable poll) {
    betweenness = new Betweenness(poll);
  }

  /** Labels each vertex of the chosen components with a member of its community. */
  void divide(Components components, IntArrayList chosen, int[] label) {
    dendrogram.start(components, chosen);
    load(components, chosen);
    while (!candidates.isEmpty() && !dendrogram.isSettled() && dendrogram.decline() < MAX_DECLINE) {
      int piece = candidates.take();
      removeTopEdges(piece);
      replaceByFragments(piece);
      dendrogram.consider();
    }
    dendrogram.labelBest(components, chosen, label);
  }

  private void load(Components components, IntArrayList chosen) {
    LocalGraph graph = components.graph();
    members = Scratch.fit(members, graph.vertices());
    formerMembers = Scratch.fit(formerMembers, graph.vertices());
    vertices = Scratch.fit(vertices, graph.vertices());
    firstEdge = Scratch.fit(firstEdge, graph.vertices());
    edges = Scratch.fit(edges, graph.vertices());
    lower = Scratch.fit(lower, graph.edges());
    upper = Scratch.fit(upper, graph.edges());
    scores = Scratch.fit(scores, graph.edges() + Scans.OVERREAD);
    candidates.clear(graph.vertices());
    int piece = 0;
    int edge = 0;
    for (int i = 0; i < chosen.size(); i++) {
      int component = chosen.getInt(i);
      for (int rank = 0; rank < components.vertices(component); rank++) {
        members[piece + rank] = components.member(component, rank);
      }
      enter(piece, edge, components.subgraph(component, spare));
      piece += components.vertices(component);
      edge += components.edges(component);
    }
  }

  /** Scores and queues a connected piece whose members are in place. */
  private void enter(int piece, int first, LocalGraph graph) {
    vertices[piece] = graph.vertices();
    firstEdge[piece] = first;
    edges[piece] = graph.edges();
    for (int e = 0; e < graph.edges(); e++) {
      lower[first + e] = graph.edgeSource(e);
      upper[first + e] = graph.edgeTarget(e);
    }
    betweenness.score(graph, scores, first);
    double top = Scans.max(scores, first, first + graph.edges());
    int edge = Scans.firstAbove(scores, first, first + graph.edges(), top * Candidates.TIE);
    candidates.add(piece, top, members[piece + lower[edge]], members[piece + upper[edge]]);
  }

  /** Fills {@link #remainder} with a piece less its top edges. Of ties, the lowest pairs go. */
  private void removeTopEdges(int piece) {
    int first = firstEdge[piece];
    int end = first + edges[piece];
    int quota = Math.ceilDiv(edges[piece] * PERCENT_REMOVED, 100);
    double last = keepHighest(first, end, quota);
    double above = last / Candidates.TIE;
    double tied = last * Candidates.TIE;
    int tiesToRemove = quota;
    for (int i = 0; i < quota; i++) {
      tiesToRemove -= highest[i] > above ? 1 : 0;
    }
    remainder.reset(vertices[piece]);
    for (int e = first; e < end; e++) {
      if (scores[e] < tied || (scores[e] <= above && tiesToRemove-- <= 0)) {
        remainder.addEdge(lower[e], upper[e]);
      }
    }
    remainder.build();
  }

  /** Puts the highest scores of a range in {@link #highest}, and returns the least of them. */
  private double keepHighest(int first, int end, int count) {
    highest = Scratch.fit(highest, count);
    System.arraycopy(scores, first, highest, 0, count);
    DoubleHeaps.makeHeap(highest, count, null);
    for (int e = first + count; e < end; e++) {
      if (scores[e] > highest[0]) {
        highest[0] = scores[e];
        DoubleHeaps.downHeap(highest, count, 0, null);
      }
    }
    return highest[0];
  }

  /** Lays the components of {@link #remainder} out in the room of the piece that it came from. */
  private void replaceByFragments(int piece) {
    fragments.find(remainder);
    System.arraycopy(members, piece, formerMembers, 0, vertices[piece]);
    int largest = 0;
    for (int fragment = 1; fragment < fragments.count(); fragment++) {
      largest = fragments.vertices(fragment) > fragments.vertices(largest) ? fragment : largest;
    }
    int start = piece;
    int edge = firstEdge[piece];
    for (int fragment = 0; fragment < fragments.count(); fragment++) {
      int size = fragments.vertices(fragment);
      for (int rank = 0; rank < size; rank++) {
        members[start + rank] = formerMembers[fragments.member(fragment, rank)];
      }
      if (fragment != largest) {
        dendrogram.split(members, start, start + size);
      }
      if (size > 1) {
        enter(start, edge, fragments.subgraph(fragment, spare));
      }
      start += size;
      edge += fragments.edges(fragment);
    }
  }
}
