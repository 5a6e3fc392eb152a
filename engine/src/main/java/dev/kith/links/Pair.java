package dev.kith.links;

import static dev.kith.storage.Directions.IN;
import static dev.kith.storage.Directions.OUT;

import dev.kith.api.LinkMethod;
import dev.kith.divide.Scratch;

/**
 * The two people whom a worker has in hand, and their common friends. The <em>near</em> one has
 * fewer friends, and work goes by that one's list. Without direction it is also the source, so that
 * both orders of a pair look alike.
 */
final class Pair {
  /** A longer list is searched, unless the other one is nearly as long. */
  private static final int MOST_INDEXED = 4096;

  private static final int LOOKUPS_PER_SEARCH = 16;

  final LinkGraph graph;
  final Friends farFriends;
  int source;
  int target;
  int near;
  int far;

  /** How many friends they have in common, in any direction. */
  int commons;

  /** How many of those lie on a path from the source to the target. */
  int paths;

  private int[] nearList = new int[0];
  private byte[] nearWays = new byte[0];
  private int[] common = new int[0];
  private int[] farPlaces = new int[0];

  /** The way from the source to each common friend, and above it that from the target. */
  private int[] ways = new int[0];

  Pair(LinkGraph graph) {
    this.graph = graph;
    farFriends = new Friends(graph);
  }

  /** The one with more friends. Pairs that share this person are best taken in a row. */
  static int farOf(LinkGraph graph, int a, int b) {
    int lead = graph.degree(a) - graph.degree(b);
    return lead > 0 || (lead == 0 && a > b) ? a : b;
  }

  void moveTo(int from, int to) {
    far = farOf(graph, from, to);
    near = far == to ? from : to;
    source = graph.isDirected() ? from : near;
    target = graph.isDirected() ? to : far;
    commons = 0;
    paths = 0;
    if (graph.degree(near) > 0) {
      findCommonFriends();
    }
  }

  private void findCommonFriends() {
    int farDegree = graph.degree(far);
    farFriends.moveTo(
        far, farDegree > MOST_INDEXED && farDegree / LOOKUPS_PER_SEARCH > graph.degree(near));
    int size = graph.lists().degree(near);
    long firstArc = graph.lists().firstArc(near);
    if (size > nearList.length) {
      nearList = Scratch.fit(nearList, size);
      nearWays = new byte[nearList.length];
      common = new int[nearList.length];
      farPlaces = new int[nearList.length];
      ways = new int[nearList.length];
    }
    graph.lists().copyTargets(firstArc, size, nearList);
    graph.copyWays(near, firstArc, size, nearWays);
    int candidates = farFriends.shortlist(nearList, size, common);
    int nearShift = source == near ? 0 : 2;
    int count = 0;
    int onPaths = 0;
    // A candidate is written before it is known to count, which leaves no branch to mispredict.
    for (int i = 0; i < candidates; i++) {
      int friend = nearList[common[i]];
      int fromNear = nearWays[common[i]];
      int place = farFriends.placeOf(friend);
      int fromFar = place < 0 ? 0 : farFriends.way(place);
      common[count] = friend;
      farPlaces[count] = place;
      ways[count] = fromNear << nearShift | fromFar << (2 - nearShift);
      onPaths += isTriad(count, OUT, IN);
      count += Integer.signum(fromNear * fromFar);
    }
    commons = count;
    paths = onPaths;
  }

  boolean isTie() {
    int place = graph.degree(near) == 0 ? -1 : farFriends.placeOf(near);
    return place >= 0 && (farFriends.way(place) & (source == far ? OUT : IN)) != 0;
  }

  int common(int index) {
    return common[index];
  }

  /** A common friend's place in the far one's list. */
  int farPlace(int index) {
    return farPlaces[index];
  }

  /** 1 if the source's and the target's ties to a common friend point these ways, and else 0. */
  int isTriad(int index, int fromSource, int fromTarget) {
    int wanted = fromSource | fromTarget << 2;
    return ((wanted & ~ways[index]) - 1) >>> 31;
  }

  float resourceAllocation() {
    float sum = 0;
    for (int i = 0; i < commons; i++) {
      sum += isTriad(i, OUT, IN) / (float) graph.ties(common[i]);
    }
    return sum;
  }

  private float adamicAdar() {
    double sum = 0;
    for (int i = 0; i < commons; i++) {
      sum += isTriad(i, OUT, IN) / StrictMath.log(graph.ties(common[i]));
    }
    return (float) sum;
  }

  /** The value of a method that does not learn. */
  float formula(LinkMethod method) {
    float out = graph.outDegree(source);
    float in = graph.inDegree(target);
    return switch (method) {
      case COMMON_NEIGHBOURS -> paths;
      case ADAMIC_ADAR -> adamicAdar();
      case RESOURCE_ALLOCATION -> resourceAllocation();
      case JACCARD -> paths / Math.max(1, out + in - paths);
      case PREFERENTIAL_ATTACHMENT -> out * in;
      case KITH, TRIADIC -> throw new IllegalArgumentException(method + " is no formula");
    };
  }
}
