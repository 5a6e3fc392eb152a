package dev.kith.links;

import static dev.kith.storage.Directions.OUT;

import dev.kith.storage.Graph;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * The friends of one person's friends, along the direction of ties, each with their resource
 * allocation. Beyond a fixed amount of work it reads a sample, so a hub costs no more than others.
 */
final class TwoHops {
  private static final int MOST_FRIENDS = 256;
  private static final int MOST_ARCS = 16_384;

  private final LinkGraph graph;
  private final Graph lists;
  private final IntArrayList friends = new IntArrayList();
  private final Int2IntOpenHashMap places = new Int2IntOpenHashMap();
  private final IntArrayList people = new IntArrayList();
  private final FloatArrayList weights = new FloatArrayList();

  TwoHops(LinkGraph graph) {
    this.graph = graph;
    lists = graph.lists();
    places.defaultReturnValue(-1);
  }

  /** Those found may include the source, and people whom it is tied to already. */
  void moveTo(int source) {
    if (people.size() > MOST_FRIENDS) {
      places.clear();
    } else {
      people.forEach(places::remove);
    }
    people.clear();
    weights.clear();
    friends.clear();
    int size = lists.degree(source);
    int stride = Math.max(1, Math.ceilDiv(graph.outDegree(source), MOST_FRIENDS));
    for (long arc = lists.firstArc(source), end = arc + size; arc < end; arc += stride) {
      if ((graph.way(arc) & OUT) != 0 && graph.outDegree(lists.target(arc)) > 0) {
        friends.add(lists.target(arc));
      }
    }
    int budget = MOST_ARCS;
    for (int i = 0; i < friends.size(); i++) {
      budget -= addFriendsOf(friends.getInt(i), budget / (friends.size() - i), source);
    }
  }

  private int addFriendsOf(int friend, int most, int source) {
    int size = lists.degree(friend);
    int length = Math.min(size, most);
    long first = lists.firstArc(friend) + Math.floorMod(HashCommon.mix(source), size - length + 1);
    float weight = 1f / graph.ties(friend);
    for (long arc = first; arc < first + length; arc++) {
      if ((graph.way(arc) & OUT) != 0) {
        int place = places.putIfAbsent(lists.target(arc), people.size());
        if (place < 0) {
          people.add(lists.target(arc));
          weights.add(weight);
        } else {
          weights.elements()[place] += weight;
        }
      }
    }
    return length;
  }

  int size() {
    return people.size();
  }

  int person(int place) {
    return people.getInt(place);
  }

  float weight(int place) {
    return weights.getFloat(place);
  }
}
