package dev.kith.links;

import static dev.kith.storage.Directions.BOTH;
import static dev.kith.storage.Directions.IN;
import static dev.kith.storage.Directions.OUT;

import dev.kith.features.FeatureRow;
import dev.kith.models.kernel.Kernels;
import java.util.Arrays;

/**
 * What each end is like alone: its degrees, those of its friends, and how well they know each
 * other.
 */
final class Standing implements PairFeatures {
  private static final int FRIENDS_SAMPLED = 32;
  private static final int PAIRS_SAMPLED = 28;
  private static final int MOST_KEPT = 1 << 16;
  private static final int WIDTH_UNDIRECTED = 9;
  private static final int WIDTH_DIRECTED = 22;

  private final Pair pair;
  private final LinkGraph graph;
  private final int width;
  private final long[] arcs = new long[FRIENDS_SAMPLED];

  // People come again and again, so the latest are kept, each in the row that their number picks.
  private final long[] stamps;
  private final float[] known;
  private final int[] friends = new int[FRIENDS_SAMPLED];
  private final FeatureRow cursor = new FeatureRow();

  Standing(Pair pair) {
    this.pair = pair;
    graph = pair.graph;
    width = graph.isDirected() ? WIDTH_DIRECTED : WIDTH_UNDIRECTED;
    stamps = new long[Math.min(graph.lists().people() + 1, MOST_KEPT)];
    Arrays.fill(stamps, -1);
    known = new float[stamps.length * width];
  }

  @Override
  public void write(FeatureRow row) {
    put(pair.source, row);
    put(pair.target, row);
  }

  private void put(int person, FeatureRow row) {
    int place = (person + 1) % stamps.length;
    if (stamps[place] != graph.stamp(person)) {
      stamps[place] = graph.stamp(person);
      describe(person, place * width);
    }
    row.put(known, place * width, width);
  }

  private void describe(int person, int at) {
    Arrays.fill(known, at, at + width, 0);
    int degree = graph.degree(person);
    if (degree == 0) {
      return;
    }

    cursor.moveTo(known, at);
    cursor.put(1);
    cursor.putLog(degree);
    cursor.put(1f / degree);
    int count = putDegreesOfFriends(person, BOTH);
    cursor.put(clustering(count));
    if (graph.isDirected()) {
      cursor.putLog(graph.outDegree(person));
      cursor.putLog(graph.inDegree(person));
      cursor.put((float) graph.ties(person) / degree - 1);
      putDegreesOfFriends(person, OUT);
      putDegreesOfFriends(person, IN);
    }
  }

  /**
   * How many such ties others give those friends. Returns how many are left in {@link #friends}.
   */
  private int putDegreesOfFriends(int person, int way) {
    int count = graph.sample(person, way, arcs);
    float sum = 0;
    float roots = 0;
    float inverses = 0;
    int least = count == 0 ? 0 : Integer.MAX_VALUE;
    int most = 0;
    for (int i = 0; i < count; i++) {
      friends[i] = graph.lists().target(arcs[i]);
      int degree = graph.degree(friends[i], LinkGraph.reversed(way));
      sum += degree;
      roots += (float) Math.sqrt(degree);
      inverses += 1f / degree;
      least = Math.min(least, degree);
      most = Math.max(most, degree);
    }
    float each = 1f / Math.max(1, count);
    cursor.put(Kernels.log1p(sum * each));
    cursor.put(Kernels.log1p(roots * each));
    cursor.put(PairFeatures.log(inverses * each, 0.01f));
    cursor.putLog(least);
    cursor.putLog(most);
    return count;
  }

  /** Up to eight friends, every pair of them is tried. */
  private float clustering(int count) {
    int tries = Math.min(count * (count - 1) / 2, PAIRS_SAMPLED);
    int tied = 0;
    for (int i = 0; i < tries; i++) {
      int first = i % count;
      int second = (first + 1 + i / count) % count;
      tied += graph.way(friends[first], friends[second]) == 0 ? 0 : 1;
    }
    return (float) tied / Math.max(1, tries);
  }
}
