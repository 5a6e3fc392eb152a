package dev.kith.divide;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * The pieces that an ego network falls into as edges go, and the best partition on the way.
 *
 * <p>Modularity is that of the whole ego network of m edges, times 4m². That is an integer, so ties
 * are exact. Only differences matter, so it counts from the uncut network.
 */
final class Dendrogram {
  private LocalGraph graph = new LocalGraph();
  private int[] pieceOf = new int[0];
  private int[] parent = new int[0];

  /** For each piece, the sum of its members' degrees in the uncut network. */
  private int[] volume = new int[0];

  private int pieces;
  private int bestPieces;
  private long modularity;
  private long bestModularity;

  /**
   * The most that modularity can still gain. Parting two vertices of degrees j and k gains 2jk,
   * less 4m if they are neighbours. This sums the positive gains of the pairs still together.
   */
  private long headroom;

  /** Starts with the chosen components as the pieces. */
  void start(Components components, IntArrayList chosen) {
    graph = components.graph();
    pieceOf = Scratch.fit(pieceOf, graph.vertices());
    parent = Scratch.fit(parent, graph.vertices());
    volume = Scratch.fit(volume, graph.vertices());
    pieces = chosen.size();
    bestPieces = pieces;
    modularity = 0;
    bestModularity = 0;
    headroom = 0;
    int[] offsets = graph.offsets();
    int[] targets = graph.targets();
    for (int piece = 0; piece < pieces; piece++) {
      int component = chosen.getInt(piece);
      volume[piece] = 2 * components.edges(component);
      headroom += (long) volume[piece] * volume[piece];
      for (int rank = 0; rank < components.vertices(component); rank++) {
        int v = components.member(component, rank);
        pieceOf[v] = piece;
        headroom -= (long) graph.degree(v) * graph.degree(v);
        for (int j = offsets[v], end = offsets[v + 1]; j < end; j++) {
          headroom -= forfeit(v, targets[j]);
        }
      }
    }
  }

  /** Makes a new piece of {@code side[from..to)}, some of the vertices of one piece. */
  void split(int[] side, int from, int to) {
    int old = pieceOf[side[from]];
    int piece = pieces++;
    for (int i = from; i < to; i++) {
      pieceOf[side[i]] = piece;
    }
    int[] offsets = graph.offsets();
    int[] targets = graph.targets();
    int moved = 0;
    int cut = 0;
    for (int i = from; i < to; i++) {
      int v = side[i];
      moved += graph.degree(v);
      for (int j = offsets[v], end = offsets[v + 1]; j < end; j++) {
        if (pieceOf[targets[j]] == old) {
          cut++;
          headroom += 2 * forfeit(v, targets[j]);
        }
      }
    }
    parent[piece] = old;
    volume[piece] = moved;
    volume[old] -= moved;
    long expected = 2L * moved * volume[old];
    modularity += expected - 4L * graph.edges() * cut;
    headroom -= expected;
  }

  /** Half of what being neighbours takes off the positive gain of parting two vertices. */
  private long forfeit(int a, int b) {
    return Math.min((long) graph.degree(a) * graph.degree(b), 2L * graph.edges());
  }

  /** Keeps the present partition if it beats all earlier ones. */
  void consider() {
    if (modularity > bestModularity) {
      bestModularity = modularity;
      bestPieces = pieces;
    }
  }

  /** Whether no further splits, whichever they are, can beat the best partition. */
  boolean isSettled() {
    return modularity + headroom <= bestModularity;
  }

  /** How far modularity, on its usual scale, lies below its best. */
  double decline() {
    return (bestModularity - modularity) / (4.0 * graph.edges() * graph.edges());
  }

  /** Labels the chosen components' vertices with a member of their piece in the best partition. */
  void labelBest(Components components, IntArrayList chosen, int[] label) {
    // Volumes are done with: their array now holds each piece's representative.
    int[] representative = volume;
    for (int piece = 0; piece < pieces; piece++) {
      representative[piece] = -1;
      parent[piece] = piece < bestPieces ? piece : parent[parent[piece]];
    }
    for (int i = 0; i < chosen.size(); i++) {
      int component = chosen.getInt(i);
      for (int rank = 0; rank < components.vertices(component); rank++) {
        int v = components.member(component, rank);
        int piece = parent[pieceOf[v]];
        if (representative[piece] < 0) {
          representative[piece] = v;
        }
        label[v] = representative[piece];
      }
    }
  }
}
