package dev.kith.ego;

import dev.kith.divide.LocalGraph;
import dev.kith.divide.Scratch;
import dev.kith.storage.Graph;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

/**
 * One person's friends and the edges among them, the ego left out. Members are numbered in store
 * order, so member {@code i} is the target of the ego's arc {@code firstArc() + i}.
 *
 * <p>A worker owns one and extracts ego after ego into it. A friend costs the shorter of its own
 * list and a search of it for each other friend, so a hub's list is never scanned for a small ego.
 */
public final class EgoNetwork {
  /** An ego with more edges among its friends keeps a sample of them. */
  public static final int MOST_INNER_EDGES = 2_000_000;

  /** How many entries of a list can be scanned in the time of one binary search. */
  private static final int SCANS_PER_SEARCH = 32;

  private static final int BATCH = 32;
  private static final int BATCH_TARGETS = 1 << 12;
  private static final int TARGETS_PER_LINE = 16;
  private static final int LINES_PREFETCHED = 5;
  private static final long KEEP_ALL = 1L << Integer.SIZE;

  private final Graph graph;
  private final Runnable poll;
  private final int mostInnerEdges;
  private final FriendIndex index = new FriendIndex();
  private final LocalGraph inner = new LocalGraph();
  private long[] innerArcs = new long[64];
  private int[] friends = new int[0];
  private int[] friendDegrees = new int[0];
  private long[] friendArcs = new long[0];

  // The lists of a batch of members lie end to end, so that one long loop scans them all.
  private int[] lists = new int[0];
  private int[] shortlist = new int[0];
  private final int[] listEnds = new int[BATCH];

  /** What turns a place in {@link #lists} into an arc, for each list. */
  private final long[] arcOffsets = new long[BATCH];

  private int ego;
  private int size;
  private float perMember;
  private long found;
  private long keepBelow;

  @SuppressWarnings("unused") // Keeps the compiler from dropping the loads that prefetch.
  private int prefetched;

  public EgoNetwork(Graph graph, Runnable poll) {
    this(graph, poll, MOST_INNER_EDGES);
  }

  EgoNetwork(Graph graph, Runnable poll, int mostInnerEdges) {
    this.poll = poll;
    this.graph = graph;
    this.mostInnerEdges = mostInnerEdges;
  }

  public void extract(int ego) {
    index.clear(size);
    this.ego = ego;
    size = graph.degree(ego);
    perMember = 1f / size;
    friends = Scratch.fit(friends, size);
    friendDegrees = Scratch.fit(friendDegrees, size);
    friendArcs = Scratch.fit(friendArcs, size);
    graph.copyTargets(graph.firstArc(ego), size, friends);
    for (int member = 0; member < size; member++) {
      friendArcs[member] = graph.firstArc(friends[member]);
      friendDegrees[member] = graph.degree(friends[member]);
    }
    index.fill(friends, size);
    keepBelow = KEEP_ALL;
    findInnerEdges();
    while (found > mostInnerEdges) {
      keepBelow = (long) (0.98 * keepBelow * mostInnerEdges / found);
      findInnerEdges();
    }
    inner.build();
  }

  private void findInnerEdges() {
    inner.reset(size);
    found = 0;
    for (int first = 0; first < size - 1; first += BATCH) {
      poll.run();
      int end = Math.min(first + BATCH, size - 1);
      prefetch(first, end);
      for (int member = first; member < end; ) {
        if (isHub(member)) {
          searchListOf(member++);
        } else {
          int copied = copyLists(member, end);
          scanLists(member, listEnds[copied - 1]);
          member += copied;
        }
      }
    }
  }

  private boolean isHub(int member) {
    return friendDegrees[member] / SCANS_PER_SEARCH > size - member;
  }

  /**
   * A place in a member's list at or shortly before the member's own. Friends' lists resemble the
   * ego's, so the member's rank there is a good guess.
   */
  private int guessPlace(int member) {
    int length = friendDegrees[member];
    return Math.max(0, (int) (member * perMember * length) - length / 8 - 2);
  }

  /**
   * Reads one entry from each cache line that the scans will probably need. Nothing waits for these
   * loads, so their misses overlap, which those of the scans cannot.
   */
  private void prefetch(int first, int end) {
    int sum = 0;
    for (int member = first; member < end; member++) {
      long arc = friendArcs[member] + guessPlace(member);
      long last = friendArcs[member] + friendDegrees[member] - 1;
      // A fixed number of loads leaves no branch to mispredict. The processor streams longer lists.
      for (int line = 0; line < LINES_PREFETCHED; line++) {
        sum += graph.target(Math.min(arc + (long) line * TARGETS_PER_LINE, last));
      }
    }
    prefetched += sum;
  }

  private void searchListOf(int member) {
    for (int other = member + 1; other < size; other++) {
      long arc = graph.findArc(friends[member], friends[other]);
      if (arc >= 0) {
        add(member, other, arc);
      }
    }
  }

  /** Copies as many members' lists as fit, one at least, and returns their number. */
  private int copyLists(int first, int end) {
    int member = first;
    for (int filled = 0; member < end && !isHub(member); member++) {
      int start = placeBeforeSelf(member);
      int length = friendDegrees[member] - start;
      if (member == first) {
        lists = Scratch.fit(lists, Math.max(length, BATCH_TARGETS));
      } else if (length > BATCH_TARGETS - filled) {
        break;
      }
      graph.copyTargets(friendArcs[member] + start, length, lists, filled);
      arcOffsets[member - first] = friendArcs[member] + start - filled;
      filled += length;
      listEnds[member - first] = filled;
    }
    return member - first;
  }

  /** Only the part of a list beyond the member itself matters: earlier edges are known. */
  private int placeBeforeSelf(int member) {
    int place = guessPlace(member);
    while (place > 0 && graph.target(friendArcs[member] + place) > friends[member]) {
      place /= 2;
    }
    return place;
  }

  private void scanLists(int first, int length) {
    shortlist = Scratch.fit(shortlist, length);
    int count = index.shortlist(lists, length, shortlist);
    for (int i = 0, list = 0; i < count; i++) {
      int at = shortlist[i];
      while (at >= listEnds[list]) {
        list++;
      }
      int other = index.placeOf(lists[at]);
      if (other > first + list) {
        add(first + list, other, arcOffsets[list] + at);
      }
    }
  }

  private void add(int member, int other, long arc) {
    boolean kept = keepBelow == KEEP_ALL || HashCommon.murmurHash3(arc) >>> 32 < keepBelow;
    if (kept && ++found <= mostInnerEdges) {
      int edge = inner.edges();
      if (edge == innerArcs.length) {
        innerArcs = Arrays.copyOf(innerArcs, edge + edge / 2);
      }
      innerArcs[edge] = arc;
      inner.addEdge(member, other);
    }
  }

  public int ego() {
    return ego;
  }

  /** The number of friends. */
  public int size() {
    return size;
  }

  public long firstArc() {
    return graph.firstArc(ego);
  }

  /** The person who is this member. */
  public int friend(int member) {
    return friends[member];
  }

  /** The member's degree in the whole graph. */
  public int friendDegree(int member) {
    return friendDegrees[member];
  }

  /** The member that this person is, or a negative number for a stranger. */
  public int memberOf(int person) {
    return index.placeOf(person);
  }

  /** The edges among the friends. A member's neighbours are its common friends with the ego. */
  public LocalGraph inner() {
    return inner;
  }

  /** The store's arc for each edge of {@link #inner}. */
  public long[] innerArcs() {
    return innerArcs;
  }

  /** Whether {@link #inner} is only a sample. */
  public boolean sampled() {
    return keepBelow != KEEP_ALL;
  }
}
