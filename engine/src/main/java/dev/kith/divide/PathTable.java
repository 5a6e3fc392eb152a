package dev.kith.divide;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The length and number of shortest paths between all pairs of some connected graphs, and their
 * edge betweenness, kept true as edges are removed. It takes 14 bytes for each ordered pair.
 *
 * <p>A pair (s, t) with σ shortest paths puts 1/σ on each edge of each. Removing the edge (u, v)
 * touches only pairs with a path s…u–v…t. The paths that die all pass through that edge, so two
 * sweeps, one towards u and one towards v, take back their share. The paths that take over are
 * credited by one sweep for each s on the smaller side. The edge of highest betweenness mostly has
 * a handful of vertices on that side, where Brandes' algorithm would sweep from every vertex.
 */
final class PathTable {
  /** Path counts can overflow a double from 1,943 vertices on. */
  static final int MAX_VERTICES = 1900;

  private static final int MAX_WORDS = Math.ceilDiv(MAX_VERTICES, Long.SIZE);
  private static final short UNREACHED = Short.MAX_VALUE / 2;

  /** Doubles count exactly below this. */
  private static final double EXACT = 0x1p53;

  /** The table starts with a row of zeros, against which a row shows its levels. */
  private static final int ZEROS = 0;

  private final Runnable poll;

  // Square matrices, one for each graph, end to end.
  private short[] distance = new short[0];
  private double[] paths = new double[0];
  private int[] edgeAt = new int[0];
  private long[] adjacency = new long[0];
  private double[] betweenness = new double[0];

  // Where each graph starts in the arrays above.
  private int[] sizes = new int[0];
  private int[] firstCells = new int[0];
  private int[] firstWords = new int[0];

  // The graph in hand.
  private int vertices;
  private int words;
  private int firstCell;
  private int firstWord;

  // Sets of vertices.
  private long[] near = new long[MAX_WORDS];
  private long[] far = new long[MAX_WORDS];
  private final long[] pending = new long[MAX_WORDS];
  private final long[] lost = new long[MAX_WORDS];
  private final int[] listed = new int[MAX_VERTICES];
  private final long[] level = new long[MAX_WORDS];
  private final long[] levelBefore = new long[MAX_WORDS];

  // What each path to a vertex is about to gain. All zero between removals.
  private final double[] gain = new double[MAX_VERTICES];
  private final double[] nearGain = new double[MAX_VERTICES];
  private final double[] farGain = new double[MAX_VERTICES];

  // Of lost pairs: their length, and what their paths lose if it turns out to be the same.
  private final int[] formerLength = new int[MAX_VERTICES];
  private final double[] formerGain = new double[MAX_VERTICES];

  PathTable(Runnable poll) {
    this.poll = poll;
  }

  /** Empties the table and makes room for some of a graph's components, numbered as listed. */
  void start(Components components, IntArrayList chosen) {
    sizes = Scratch.fit(sizes, chosen.size());
    firstCells = Scratch.fit(firstCells, chosen.size());
    firstWords = Scratch.fit(firstWords, chosen.size());
    int cells = MAX_VERTICES;
    int allWords = 0;
    int edges = 0;
    for (int i = 0; i < chosen.size(); i++) {
      int size = components.vertices(chosen.getInt(i));
      sizes[i] = size;
      firstCells[i] = cells;
      firstWords[i] = allWords;
      cells += size * size;
      allWords += size * Math.ceilDiv(size, Long.SIZE);
      edges += components.edges(chosen.getInt(i));
    }
    distance = Scratch.fit(distance, cells + Scans.OVERREAD);
    paths = Scratch.fit(paths, cells);
    edgeAt = Scratch.fit(edgeAt, cells);
    adjacency = Scratch.fit(adjacency, allWords);
    betweenness = Scratch.fit(betweenness, edges + Scans.OVERREAD);
    Arrays.fill(distance, MAX_VERTICES, cells, UNREACHED);
    Arrays.fill(adjacency, 0, allWords, 0);
    Arrays.fill(betweenness, 0, edges, 0);
  }

  /** The betweenness of each edge, and 0 for removed ones. Valid until the next start. */
  double[] betweenness() {
    return betweenness;
  }

  /** Enters a graph, whose edges take their places in {@link #betweenness} from the given one. */
  void load(int index, LocalGraph graph, int firstEdge) {
    select(index);
    for (int e = 0; e < graph.edges(); e++) {
      int a = graph.edgeSource(e);
      int b = graph.edgeTarget(e);
      edgeAt[row(a) + b] = firstEdge + e;
      edgeAt[row(b) + a] = firstEdge + e;
      flip(a, b);
    }
    Arrays.fill(formerLength, 0, vertices, 0);
    for (int s = 0; s < vertices; s++) {
      poll.run();
      distance[row(s) + s] = 0;
      paths[row(s) + s] = 1;
      // Pairs with a lower vertex were entered from its side.
      Scans.match(distance, row(s), ZEROS, UNREACHED, vertices, lost);
      System.arraycopy(lost, 0, pending, 0, words);
      sweep(s, pending, gain, recount(s, 1));
    }
  }

  /**
   * Removes an edge from a graph.
   *
   * @return if the edge was a bridge, the number of vertices on its smaller side, which are put in
   *     {@code side}; else 0
   */
  int remove(int index, int a, int b, int[] side) {
    select(index);
    Scans.match(distance, row(b), row(a), 1, vertices, near);
    Scans.match(distance, row(a), row(b), 1, vertices, far);
    int u = a;
    int v = b;
    if (count(near) > count(far)) {
      long[] swap = near;
      near = far;
      far = swap;
      u = b;
      v = a;
    }
    flip(u, v);
    int size = 0;
    int nearDepth = 0;
    int farDepth = 0;
    for (int w = 0; w < words; w++) {
      for (long bits = near[w]; bits != 0; bits &= bits - 1) {
        int s = vertex(w, bits);
        side[size++] = s;
        nearDepth = Math.max(nearDepth, distance[row(u) + s]);
        farDepth = Math.max(farDepth, reroute(s, u, v));
      }
    }
    sweep(u, near, nearGain, nearDepth);
    sweep(v, far, farGain, farDepth);
    betweenness[edgeAt[row(u) + v]] = 0;
    return distance[row(u) + v] == UNREACHED ? size : 0;
  }

  /**
   * Mends the pairs of s that had paths over the edge from u to v, and notes what the dead paths
   * carried.
   *
   * @return how far beyond v the furthest of these pairs ended
   */
  private int reroute(int s, int u, int v) {
    int row = row(s);
    int rowOfV = row(v);
    int toV = distance[row + u] + 1;
    double pathsToU = paths[row + u];
    Scans.match(distance, row, rowOfV, toV, vertices, pending);
    int deepest = 0;
    int firstLost = UNREACHED;
    double carried = 0;
    for (int w = 0; w < words; w++) {
      long lostBits = 0;
      for (long bits = pending[w]; bits != 0; bits &= bits - 1) {
        int t = vertex(w, bits);
        double before = paths[row + t];
        double share = 1 / before;
        double after = before - pathsToU * paths[rowOfV + t];
        carried += share * paths[rowOfV + t];
        farGain[t] -= share * pathsToU;
        int length = distance[row + t];
        deepest = Math.max(deepest, length);
        if (after > 0 && before < EXACT) {
          gain[t] = 1 / after - share;
          paths[row + t] = after;
          paths[row(t) + s] = after;
        } else {
          // Counted afresh below. A count too large to subtract from may keep its length.
          formerGain[t] = -share;
          formerLength[t] = length;
          lostBits |= Long.lowestOneBit(bits);
          firstLost = Math.min(firstLost, before < EXACT ? length + 1 : length);
          distance[row + t] = UNREACHED;
          distance[row(t) + s] = UNREACHED;
        }
      }
      lost[w] = lostBits;
    }
    nearGain[s] = -carried;
    int depth = firstLost == UNREACHED ? deepest : Math.max(deepest, recount(s, firstLost));
    sweep(s, pending, gain, depth);
    return deepest - toV;
  }

  /**
   * Finds the paths from s to the {@link #lost} vertices, none shorter than {@code length}.
   *
   * @return the greatest length tried
   */
  private int recount(int s, int length) {
    int row = row(s);
    for (int missing = count(lost); missing > 0; length++) {
      Scans.match(distance, row, ZEROS, length - 1, vertices, levelBefore);
      if (count(levelBefore) == 0) {
        break;
      }
      for (int w = 0; w < words; w++) {
        for (long bits = lost[w]; bits != 0; bits &= bits - 1) {
          int t = vertex(w, bits);
          double found = countPaths(row, t);
          if (found > 0) {
            distance[row + t] = (short) length;
            distance[row(t) + s] = (short) length;
            paths[row + t] = found;
            paths[row(t) + s] = found;
            gain[t] = 1 / found + (length == formerLength[t] ? formerGain[t] : 0);
            lost[w] &= ~Long.lowestOneBit(bits);
            missing--;
          }
        }
      }
    }
    return length - 1;
  }

  /** The number of paths that reach t from {@link #levelBefore}. */
  private double countPaths(int row, int t) {
    int neighbours = firstWord + t * words;
    double sum = 0;
    for (int w = 0; w < words; w++) {
      for (long bits = adjacency[neighbours + w] & levelBefore[w]; bits != 0; bits &= bits - 1) {
        sum += paths[row + vertex(w, bits)];
      }
    }
    return sum;
  }

  /**
   * Adds {@code gains[t]} to each edge of each shortest path from s to each t of {@code targets},
   * none further than {@code depth}. It clears the gains and spoils the set.
   */
  private void sweep(int s, long[] targets, double[] gains, int depth) {
    int row = row(s);
    Scans.match(distance, row, ZEROS, depth, vertices, level);
    for (int length = depth; length > 0; length--) {
      Scans.match(distance, row, ZEROS, length - 1, vertices, levelBefore);
      for (int w = 0; w < words; w++) {
        level[w] &= targets[w];
      }
      // The same edges either way. The ends of short loops cost more than the edges do.
      if (count(level) < count(levelBefore)) {
        handBack(row, targets, gains);
      } else {
        collect(row, targets, gains);
      }
      System.arraycopy(levelBefore, 0, level, 0, words);
    }
    Arrays.fill(gains, 0, vertices, 0);
  }

  /** Carries gains from {@link #level} to {@link #levelBefore}, by the vertices of the first. */
  private void handBack(int row, long[] targets, double[] gains) {
    for (int i = 0, count = list(level); i < count; i++) {
      int t = listed[i];
      double gained = gains[t];
      int edges = row(t);
      for (int w = 0; w < words; w++) {
        long bits = neighbours(t, w) & levelBefore[w];
        targets[w] |= bits;
        for (; bits != 0; bits &= bits - 1) {
          int p = vertex(w, bits);
          betweenness[edgeAt[edges + p]] += gained * paths[row + p];
          gains[p] += gained;
        }
      }
    }
  }

  /** The same, by the vertices of the second. */
  private void collect(int row, long[] targets, double[] gains) {
    for (int i = 0, count = list(levelBefore); i < count; i++) {
      int p = listed[i];
      double pathsToP = paths[row + p];
      double gained = gains[p];
      int edges = row(p);
      long any = 0;
      for (int w = 0; w < words; w++) {
        long bits = neighbours(p, w) & level[w];
        any |= bits;
        for (; bits != 0; bits &= bits - 1) {
          int t = vertex(w, bits);
          betweenness[edgeAt[edges + t]] += gains[t] * pathsToP;
          gained += gains[t];
        }
      }
      gains[p] = gained;
      targets[p / Long.SIZE] |= ((any | -any) >>> 63) << p;
    }
  }

  private int list(long[] set) {
    int count = 0;
    for (int w = 0; w < words; w++) {
      for (long bits = set[w]; bits != 0; bits &= bits - 1) {
        listed[count++] = vertex(w, bits);
      }
    }
    return count;
  }

  private long neighbours(int vertex, int word) {
    return adjacency[firstWord + vertex * words + word];
  }

  private void select(int index) {
    vertices = sizes[index];
    words = Math.ceilDiv(vertices, Long.SIZE);
    firstCell = firstCells[index];
    firstWord = firstWords[index];
  }

  private int row(int vertex) {
    return firstCell + vertex * vertices;
  }

  private void flip(int a, int b) {
    adjacency[firstWord + a * words + b / Long.SIZE] ^= 1L << b;
    adjacency[firstWord + b * words + a / Long.SIZE] ^= 1L << a;
  }

  private int count(long[] set) {
    int count = 0;
    for (int w = 0; w < words; w++) {
      count += Long.bitCount(set[w]);
    }
    return count;
  }

  private static int vertex(int word, long bits) {
    return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
  }
}
