package dev.kith.links;

import static dev.kith.links.PairFeatures.log;

import dev.kith.features.FeatureRow;
import dev.kith.storage.Graph;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;

/**
 * Grows a ball around each end, hop by hop while a fixed amount of work allows, and sees where the
 * two meet. In a sparse graph they reach far, and that is where nothing nearer says much.
 */
final class Balls implements PairFeatures {
  private static final int MOST_ARCS = 768;

  private final Pair pair;
  private final LinkGraph graph;
  private final Ball near = new Ball();
  private final Ball far = new Ball();

  Balls(Pair pair) {
    this.pair = pair;
    graph = pair.graph;
  }

  @Override
  public void write(FeatureRow row) {
    near.grow(pair.near);
    far.grow(pair.far);
    int distance = Integer.MAX_VALUE;
    int meetings = 0;
    float chance = 0;
    float lateChance = 0;
    for (int here = 0; here < near.size; here++) {
      int there = far.places.get(near.people[here]);
      if (there >= 0) {
        int hops = near.hops[here] + far.hops[there];
        float both = near.chances[here] * far.chances[there] / graph.degree(near.people[here]);
        distance = Math.min(distance, hops);
        meetings++;
        chance += both;
        lateChance += hops > 3 ? both : 0;
      }
    }
    row.put(meetings > 0);
    row.put(meetings > 0 ? 1f / Math.max(1, distance) : 0);
    row.putLog(meetings > 0 ? distance : near.radius + far.radius + 1);
    row.put(meetings / (float) Math.max(1, Math.min(near.size, far.size)));
    row.put(log(chance, 1e-6f));
    row.put(log(lateChance, 1e-6f));
    (pair.source == pair.near ? near : far).write(row);
    (pair.source == pair.near ? far : near).write(row);
  }

  /** The people within some hops of one, in order of distance. */
  private final class Ball {
    final Int2IntOpenHashMap places = new Int2IntOpenHashMap(MOST_ARCS);
    final int[] people = new int[MOST_ARCS + 1];
    final int[] hops = new int[MOST_ARCS + 1];

    /** That a walk which only ever moves outwards comes by. */
    final float[] chances = new float[MOST_ARCS + 1];

    int size;
    int radius;
    private boolean wholeComponent;
    private int withinTwo;
    private int withinThree;
    private long stamp = -1;

    Ball() {
      places.defaultReturnValue(-1);
    }

    void grow(int centre) {
      if (stamp == graph.stamp(centre)) {
        return;
      }
      stamp = graph.stamp(centre);
      places.clear();
      size = radius = withinTwo = withinThree = 0;
      wholeComponent = true;
      if (graph.degree(centre) > 0) {
        chances[add(centre, 0)] = 1;
        growWithin(MOST_ARCS);
      }
    }

    private void growWithin(int arcs) {
      int budget = arcs;
      for (int first = 0, end = size; first < end; first = end, end = size) {
        for (int place = first; place < end && budget >= 0; place++) {
          budget -= graph.degree(people[place]);
        }
        if (budget < 0) {
          wholeComponent = false;
          return;
        }
        radius++;
        for (int place = first; place < end; place++) {
          spreadFrom(place);
        }
        withinTwo = radius == 2 ? size : withinTwo;
        withinThree = radius == 3 ? size : withinThree;
      }
    }

    private void spreadFrom(int place) {
      Graph lists = graph.lists();
      int person = people[place];
      float share = chances[place] / Math.max(1, graph.degree(person) - (place == 0 ? 0 : 1));
      for (long arc = lists.firstArc(person), end = arc + lists.degree(person); arc < end; arc++) {
        if (graph.way(arc) != 0) {
          int known = places.get(lists.target(arc));
          int next = known >= 0 ? known : add(lists.target(arc), radius);
          chances[next] += hops[next] == radius ? share : 0;
        }
      }
    }

    private int add(int person, int distance) {
      places.put(person, size);
      people[size] = person;
      hops[size] = distance;
      chances[size] = 0;
      return size++;
    }

    void write(FeatureRow row) {
      row.put(wholeComponent);
      row.putLog(wholeComponent ? size : 0);
      row.putLog(radius);
      row.putLog(withinTwo);
      row.putLog(withinThree);
    }
  }
}
