package dev.kith.links;

import static dev.kith.links.PairFeatures.log;
import static dev.kith.storage.Directions.BOTH;
import static dev.kith.storage.Directions.IN;
import static dev.kith.storage.Directions.OUT;

import dev.kith.divide.Scratch;
import dev.kith.features.FeatureRow;
import dev.kith.storage.Graph;
import java.util.Arrays;

/**
 * The paths near - a - b - far. They say whether one end is like the other's friends, which common
 * friends cannot. Beyond a fixed amount of work, sums are scaled up from a sample.
 */
final class ThreeHops implements PairFeatures {
  private static final int ARCS_PER_FRIEND = 128;
  private static final int ARCS_PER_FRIEND_SEARCHED = 8;

  // The sums: of all paths, of those by inverse roots of degrees, and by inverse degrees.
  private static final int PLAIN = 0;
  private static final int BY_ROOTS = 1;
  private static final int BY_DEGREES = 2;

  /** Of paths with no, one and two common friends in the middle. */
  private static final int THROUGH_COMMON = 3;

  /** Of the eight ways in which the three ties can point. */
  private static final int POINTING = 6;

  private static final float[] INVERSE_ROOTS = new float[2048];

  static {
    for (int degree = 1; degree < INVERSE_ROOTS.length; degree++) {
      INVERSE_ROOTS[degree] = 1 / (float) Math.sqrt(degree);
    }
  }

  private final Pair pair;
  private final LinkGraph graph;
  private final Graph lists;
  private final boolean coFollows;
  private final long[] arcs;
  private final int[] list;
  private final byte[] ways;
  private final int[] shortlist;
  private final float[] sums = new float[POINTING + 8];

  // For each place in the far one's list, and zero between pairs.
  private float[] reaching = new float[0];
  private int[] isCommon = new int[0];
  private int[] reached = new int[0];
  private int reachedCount;

  /** For one friend, by the ways of the middle tie and of the last. */
  private final float[] byWays = new float[16];

  /** The share of near friends on a path, and the greatest likeness of one to the far end. */
  private float nearShare;

  private float nearLikeness;

  /**
   * The way in which the first tie must point from the near end. The other two point against it.
   */
  private int along;

  private int against;

  /**
   * Prepares to follow so many friends.
   *
   * @param coFollows whether to take only paths on which the source follows someone who shares a
   *     follower with the target
   */
  ThreeHops(Pair pair, int friends, boolean coFollows) {
    this.pair = pair;
    this.coFollows = coFollows;
    arcs = new long[friends];
    list = new int[friends * ARCS_PER_FRIEND];
    ways = new byte[list.length];
    shortlist = new int[list.length];
    graph = pair.graph;
    lists = graph.lists();
  }

  @Override
  public void write(FeatureRow row) {
    Arrays.fill(sums, 0);
    nearShare = 0;
    nearLikeness = 0;
    along = !coFollows ? BOTH : pair.source == pair.near ? OUT : IN;
    against = LinkGraph.reversed(along);
    if (graph.degree(pair.near, along) > 0 && graph.degree(pair.far, against) > 0) {
      findPaths();
    }
    float nearDegree = Math.max(1, graph.degree(pair.near, along));
    float farDegree = Math.max(1, graph.degree(pair.far, against));
    float scale = (float) Math.sqrt(nearDegree * farDegree);
    row.put(sums[PLAIN] > 0);
    row.put(log(sums[PLAIN], 1));
    row.put(log(sums[PLAIN] / nearDegree / farDegree, 0.005f));
    row.put(log(sums[BY_ROOTS], 0.02f));
    row.put(log(sums[BY_ROOTS] / scale, 0.002f));
    row.put(log(sums[BY_DEGREES], 0.001f));
    for (int commons = 0; commons <= 2; commons++) {
      row.put(log(sums[THROUGH_COMMON + commons], 1));
    }
    putLikenesses(nearDegree, farDegree, row);
    for (int kind = 0; graph.isDirected() && !coFollows && kind < 8; kind++) {
      row.put(log(sums[POINTING + kind], 0.02f));
    }
  }

  private void putLikenesses(float nearDegree, float farDegree, FeatureRow row) {
    float farShare = reachedCount / farDegree;
    float farLikeness = 0;
    while (reachedCount > 0) {
      int place = reached[--reachedCount];
      int degree = graph.degree(pair.farFriends.friend(place), along);
      farLikeness = Math.max(farLikeness, reaching[place] / (float) Math.sqrt(degree * nearDegree));
      reaching[place] = 0;
    }
    boolean nearFirst = pair.source == pair.near;
    row.put(nearFirst ? nearShare : farShare);
    row.put(nearFirst ? farShare : nearShare);
    row.put(Math.min(1, nearFirst ? nearLikeness : farLikeness));
    row.put(Math.min(1, nearFirst ? farLikeness : nearLikeness));
  }

  private void findPaths() {
    reaching = Scratch.fit(reaching, lists.degree(pair.far));
    isCommon = Scratch.fit(isCommon, lists.degree(pair.far));
    reached = Scratch.fit(reached, lists.degree(pair.far) + 1);
    markCommon(1);
    int sampled = graph.sample(pair.near, along, arcs);
    for (int i = 0; i < sampled; i++) {
      list[i] = lists.target(arcs[i]);
    }
    graph.prefetch(list, sampled);
    float friendsStoodFor = (float) graph.degree(pair.near, along) / sampled;
    int budget =
        pair.farFriends.isSearched() ? arcs.length * ARCS_PER_FRIEND_SEARCHED : list.length;
    for (int i = 0; i < sampled; i++) {
      if (lists.target(arcs[i]) != pair.far) {
        // What a short list leaves over goes to those after it.
        budget -= scan(arcs[i], budget / (sampled - i), friendsStoodFor);
      }
    }
    markCommon(0);
  }

  private void markCommon(int mark) {
    for (int i = 0; i < pair.commons; i++) {
      isCommon[pair.farPlace(i)] = mark;
    }
  }

  /** Follows an arc to {@code a}, and returns how many of that one's arcs it read. */
  private int scan(long toA, int most, float friendsStoodFor) {
    int a = lists.target(toA);
    int size = lists.degree(a);
    int length = Math.min(size, most);
    // A stretch of a long list, at a place that follows from the two lists' lengths alone.
    long first = lists.firstArc(a) + (31L * lists.degree(pair.far) + size) % (size - length + 1);
    lists.copyTargets(first, length, list);
    graph.copyWays(a, first, length, ways);
    int found = findEnds(length);

    float arcsStoodFor = (float) size / length;
    float weight = friendsStoodFor * arcsStoodFor;
    float rootOfA = inverseRoot(graph.degree(a, against));
    int commonEnds = 0;
    float roots = 0;
    float inverses = 0;
    for (int i = 0; i < found; i++) {
      int place = list[i];
      float root = inverseRoot(graph.degree(pair.farFriends.friend(place), along));
      roots += root;
      inverses += root * root;
      commonEnds += isCommon[place];
      reached[reachedCount] = place;
      reachedCount += Float.floatToRawIntBits(reaching[place]) == 0 ? 1 : 0;
      reaching[place] += friendsStoodFor;
    }
    if (graph.isDirected() && !coFollows) {
      addPointing(graph.way(toA), found, weight * rootOfA);
    }
    int placeOfA = pair.farFriends.placeOf(a);
    int through = THROUGH_COMMON + (placeOfA < 0 ? 0 : isCommon[placeOfA]);
    sums[PLAIN] += weight * found;
    sums[BY_ROOTS] += weight * rootOfA * roots;
    sums[BY_DEGREES] += weight * rootOfA * rootOfA * inverses;
    sums[through] += weight * (found - commonEnds);
    sums[through + 1] += weight * commonEnds;
    nearShare += found > 0 ? friendsStoodFor / graph.degree(pair.near, along) : 0;
    float likeness = arcsStoodFor * found * rootOfA * inverseRoot(graph.degree(pair.far, against));
    nearLikeness = Math.max(nearLikeness, likeness);
    return length;
  }

  /**
   * Keeps those of the arcs in hand that end a path, and returns how many. In {@link #list}, each
   * one's target gives way to its place in the far one's list.
   */
  private int findEnds(int length) {
    Friends friends = pair.farFriends;
    int candidates = friends.shortlist(list, length, shortlist);
    int found = 0;
    for (int i = 0; i < candidates; i++) {
      int b = list[shortlist[i]];
      byte toB = ways[shortlist[i]];
      int place = b == pair.near ? -1 : friends.placeOf(b);
      int fromFar = place < 0 ? 0 : friends.way(place);
      list[found] = place;
      ways[found] = toB;
      found += Integer.signum((toB & against) * (fromFar & against));
    }
    return found;
  }

  private static float inverseRoot(int degree) {
    return degree < INVERSE_ROOTS.length ? INVERSE_ROOTS[degree] : 1 / (float) Math.sqrt(degree);
  }

  /** The sums are by the ways that are met from the source, whichever end is near. */
  private void addPointing(int toA, int found, float weight) {
    Arrays.fill(byWays, 0);
    for (int i = 0; i < found; i++) {
      int degree = graph.degree(pair.farFriends.friend(list[i]));
      byWays[4 * ways[i] + pair.farFriends.way(list[i])] += inverseRoot(degree);
    }
    boolean nearFirst = pair.source == pair.near;
    for (int both = 0; both < byWays.length; both++) {
      int first = nearFirst ? toA : both % 4;
      int middle = nearFirst ? both / 4 : LinkGraph.reversed(both / 4);
      int last = LinkGraph.reversed(nearFirst ? both % 4 : toA);
      for (int kind = 0; byWays[both] > 0 && kind < 8; kind++) {
        int fits = (first >> (kind & 1)) & (middle >> (kind >> 1 & 1)) & (last >> (kind >> 2)) & 1;
        sums[POINTING + kind] += fits * weight * byWays[both];
      }
    }
  }
}
