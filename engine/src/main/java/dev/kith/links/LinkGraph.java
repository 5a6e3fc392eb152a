package dev.kith.links;

import static dev.kith.storage.Directions.BOTH;
import static dev.kith.storage.Directions.IN;
import static dev.kith.storage.Directions.OUT;

import dev.kith.job.Job;
import dev.kith.storage.Directions;
import dev.kith.storage.Graph;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/**
 * The only way from features to the graph. Ties can be hidden from it: they then have no {@link
 * #way} and count in no degree, so nothing about them can leak. Each worker has its own {@link
 * #view}. It keeps 4 bytes a person on the heap, and 12 with direction.
 */
public final class LinkGraph {
  /** Someone who is not in the graph. */
  static final int STRANGER = -1;

  private static final int TARGETS_PER_LINE = 16;

  private final Graph graph;
  private final Directions directions;
  private final boolean directed;

  /** Zeros for a stranger, then each person's degrees, at {@link #slot}. */
  private final int[] degrees;

  private final Long2IntOpenHashMap hiddenWays = new Long2IntOpenHashMap();

  /** What hiding takes from each slot of {@link #degrees}. */
  private final Int2IntOpenHashMap lost = new Int2IntOpenHashMap();

  private final IntSet touched = new IntOpenHashSet();
  private boolean hiding;
  private int changes;

  @SuppressWarnings("unused") // Keeps the compiler from dropping the loads that prefetch.
  private int prefetched;

  private LinkGraph(Graph graph, Directions directions, int[] degrees) {
    this.graph = graph;
    this.directions = directions;
    this.degrees = degrees;
    directed = directions.isDirected();
  }

  public static LinkGraph of(Job job) {
    Graph graph = job.graph();
    Directions directions = job.store().directions();
    int each = directions.isDirected() ? BOTH : 1;
    LinkGraph whole =
        new LinkGraph(graph, directions, new int[Math.multiplyExact(each, graph.people() + 1)]);
    job.forEach("Counting friends", job.everyone(), () -> whole::countFriends);
    return whole;
  }

  private void countFriends(int person) {
    degrees[slot(person, BOTH)] = graph.degree(person);
    for (long arc = graph.firstArc(person); directed && arc < graph.firstArc(person + 1); arc++) {
      degrees[slot(person, OUT)] += directions.of(arc) & OUT;
      degrees[slot(person, IN)] += directions.of(arc) / IN;
    }
  }

  private int slot(int person, int way) {
    return directed ? BOTH * (person + 1) + way - 1 : person + 1;
  }

  /** The same graph with nothing hidden, for one worker. */
  LinkGraph view() {
    return new LinkGraph(graph, directions, degrees);
  }

  /** Its lists hold hidden ties too, so ask each arc's {@link #way}. */
  Graph lists() {
    return graph;
  }

  boolean isDirected() {
    return directed;
  }

  /** Which ways an arc points, as in {@link Directions}; 0 if it is hidden. */
  int way(long arc) {
    return hiding ? directions.of(arc) & ~hiddenWays.get(arc) : directions.of(arc);
  }

  /** The same for so many of one person's arcs. */
  void copyWays(int person, long first, int count, byte[] into) {
    directions.copy(first, count, into);
    if (hiding && touched.contains(person)) {
      for (int i = 0; i < count; i++) {
        into[i] = (byte) way(first + i);
      }
    }
  }

  /**
   * Starts to load some people's lists. Nothing waits for these loads, so their cache misses
   * overlap, which those of the work on the lists cannot.
   */
  void prefetch(int[] people, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      int person = Math.max(0, people[i]);
      long last = Math.max(0, graph.firstArc(person + 1) - 1);
      long first = Math.min(graph.firstArc(person), last);
      sum += graph.target(first) + graph.target(Math.min(first + TARGETS_PER_LINE, last));
      sum +=
          graph.target(last)
              + directions.of(first)
              + directions.of(last)
              + degrees[slot(person, BOTH)];
    }
    prefetched += sum;
  }

  /** The {@link #way} from one person to another, or 0. */
  int way(int from, int to) {
    long arc = from == STRANGER || to == STRANGER ? -1 : graph.findArc(from, to);
    return arc < 0 ? 0 : way(arc);
  }

  /** The way of an arc's reverse. */
  static int reversed(int way) {
    return (way & OUT) * IN | way / IN;
  }

  boolean leads(int source, int target) {
    return (way(source, target) & OUT) != 0;
  }

  /** Friends whose ties point this way; for {@link Directions#BOTH}, either way. */
  int degree(int person, int way) {
    int slot = slot(person, way);
    return hiding ? degrees[slot] - lost.get(slot) : degrees[slot];
  }

  int degree(int person) {
    return degree(person, BOTH);
  }

  int outDegree(int person) {
    return degree(person, OUT);
  }

  int inDegree(int person) {
    return degree(person, IN);
  }

  /**
   * Finds arcs of a person that point this way, evenly spaced and no more than fit. Returns how
   * many.
   */
  int sample(int person, int way, long[] arcs) {
    int all = degree(person, way);
    int wanted = Math.min(all, arcs.length);
    // A hub's list is read at intervals, so it may give fewer.
    int stride = Math.max(1, all / (4 * arcs.length));
    int count = 0;
    long end = graph.firstArc(person + 1);
    for (long arc = graph.firstArc(person), due = 0; arc < end && count < wanted; arc += stride) {
      if ((way(arc) & way) != 0 && (due += (long) wanted * stride) >= all) {
        due -= all;
        arcs[count++] = arc;
      }
    }
    return count;
  }

  /** With direction, a mutual friend counts twice. */
  int ties(int person) {
    return directed ? outDegree(person) + inDegree(person) : degree(person);
  }

  /** Hides a tie that {@link #leads}. With direction, one that leads back stays. */
  void hide(int source, int target) {
    int way = directed ? OUT : BOTH;
    long arc = graph.findArc(source, target);
    hiding = true;
    changes++;
    hiddenWays.addTo(arc, way);
    hiddenWays.addTo(graph.findArc(target, source), reversed(way));
    touched.add(source);
    touched.add(target);
    if (directed) {
      lost.addTo(slot(source, OUT), 1);
      lost.addTo(slot(target, IN), 1);
    }
    if (way(arc) == 0) {
      lost.addTo(slot(source, BOTH), 1);
      lost.addTo(slot(target, BOTH), 1);
    }
  }

  void revealAll() {
    hiding = false;
    hiddenWays.clear();
    lost.clear();
    touched.clear();
  }

  /** Equal for as long as what was worked out about this person holds. */
  long stamp(int person) {
    return (hiding ? (long) changes << Integer.SIZE : 0) | (person + 1);
  }
}
