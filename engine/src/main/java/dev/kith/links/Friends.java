package dev.kith.links;

import dev.kith.divide.Scratch;
import dev.kith.ego.FriendIndex;
import dev.kith.storage.Graph;

/** Finds places in one person's list: in a table that is kept while the person is, or by search. */
final class Friends {
  private final LinkGraph graph;
  private final Graph lists;
  private final FriendIndex index = new FriendIndex();
  private int[] indexed = new int[0];
  private byte[] ways = new byte[0];
  private long indexedStamp = -1;
  private int indexedSize;
  private int person;
  private long firstArc;
  private boolean searched;

  Friends(LinkGraph graph) {
    this.graph = graph;
    lists = graph.lists();
  }

  /** {@code bySearch} saves reading a hub's list, at several times the cost for each look-up. */
  void moveTo(int person, boolean bySearch) {
    this.person = person;
    firstArc = lists.firstArc(person);
    searched = bySearch;
    if (!bySearch && graph.stamp(person) != indexedStamp) {
      index.clear(indexedSize);
      indexedStamp = graph.stamp(person);
      indexedSize = lists.degree(person);
      indexed = Scratch.fit(indexed, indexedSize);
      lists.copyTargets(firstArc, indexedSize, indexed);
      ways = Scratch.fit(ways, indexedSize);
      graph.copyWays(person, firstArc, indexedSize, ways);
      index.fill(indexed, indexedSize);
    }
  }

  boolean isSearched() {
    return searched;
  }

  int friend(int place) {
    return searched ? lists.target(firstArc + place) : indexed[place];
  }

  /** The way of the person's tie to the friend at a place. */
  int way(int place) {
    return searched ? graph.way(firstArc + place) : ways[place];
  }

  /** Lists where in {@code people} there may be friends, and returns how many. */
  int shortlist(int[] people, int length, int[] places) {
    if (!searched) {
      return index.shortlist(people, length, places);
    }
    for (int i = 0; i < length; i++) {
      places[i] = i;
    }
    return length;
  }

  /** Negative for someone who is not in the list. */
  int placeOf(int other) {
    if (!searched) {
      return index.placeOf(other);
    }
    long arc = lists.findArc(person, other);
    return arc < 0 ? -1 : (int) (arc - firstArc);
  }
}
