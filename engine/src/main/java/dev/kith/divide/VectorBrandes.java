package dev.kith.divide;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Brandes' algorithm for a connected graph, with one source in each float lane. Every array holds a
 * row of lanes for each vertex, and a step from level to level sums the rows of its neighbours.
 */
final class VectorBrandes {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = FLOATS.length();

  /** Sources at a time. Lists of neighbours are short, and two vectors halve the walks of them. */
  private static final int ROW = 2 * LANES;

  /** Each level costs a pass over the graph, so deeper graphs are left to scalar code. */
  private static final int MAX_DEPTH = 30;

  /** Counts stay below this so that their reciprocals are normal floats too. */
  private static final float MAX_PATHS = 0x1p100f;

  private static final float UNREACHED = Float.MAX_VALUE;
  private static final int GAVE_UP = -1;

  private final Runnable poll;
  private float[] distance = new float[0];
  private float[] paths = new float[0];

  /** The load that each path to a vertex carries for it and those behind it. */
  private float[] load = new float[0];

  /** The vertices of the step in hand, and for each the sum of its neighbours' rows. */
  private int[] active = new int[0];

  private float[] sums = new float[0];

  /** By vertex, a bit for each level at which some source has it. */
  private int[] levels = new int[0];

  /** A vector for each edge, whose lanes add up to its betweenness. */
  private float[] flow = new float[0];

  VectorBrandes(Runnable poll) {
    this.poll = poll;
  }

  /**
   * Puts the betweenness of edge e in {@code scores[first + e]}.
   *
   * @return false if the graph is too deep, or has too many paths for a float
   */
  boolean score(LocalGraph graph, double[] scores, int first) {
    int vertices = graph.vertices();
    distance = Scratch.fit(distance, vertices * ROW);
    paths = Scratch.fit(paths, vertices * ROW);
    load = Scratch.fit(load, vertices * ROW);
    sums = Scratch.fit(sums, vertices * ROW);
    levels = Scratch.fit(levels, vertices);
    active = Scratch.fit(active, vertices);
    flow = Scratch.fit(flow, graph.edges() * LANES);
    Arrays.fill(flow, 0, graph.edges() * LANES, 0);
    for (int source = 0; source < vertices; source += ROW) {
      poll.run();
      seed(graph, source);
      int depth = 1;
      for (int open = vertices; open > 0; ) {
        sumNeighbours(graph, paths, open);
        open = enterLevel(++depth, open);
        if (open == GAVE_UP) {
          return false;
        }
      }
      for (int level = depth; level > 0; level--) {
        int count = listLevel(vertices, level);
        sumNeighbours(graph, load, count);
        enterLoads(level, count);
      }
      creditEdges(graph);
    }
    sumLanes(graph.edges(), scores, first);
    return true;
  }

  /** Enters levels 0 and 1 of a row of sources. Lanes beyond the last vertex stay without paths. */
  private void seed(LocalGraph graph, int firstSource) {
    int vertices = graph.vertices();
    int sources = Math.min(ROW, vertices - firstSource);
    Arrays.fill(distance, 0, sources, UNREACHED);
    Arrays.fill(distance, sources, ROW, 0);
    for (int at = ROW; at < vertices * ROW; at += LANES) {
      FloatVector.fromArray(FLOATS, distance, at % ROW).intoArray(distance, at);
    }
    Arrays.fill(paths, 0, vertices * ROW, 0);
    Arrays.fill(load, 0, vertices * ROW, 0);
    for (int v = 0; v < vertices; v++) {
      levels[v] = 0;
      active[v] = v;
    }
    int[] offsets = graph.offsets();
    int[] targets = graph.targets();
    for (int lane = 0; lane < sources; lane++) {
      int source = firstSource + lane;
      distance[source * ROW + lane] = 0;
      paths[source * ROW + lane] = 1;
      for (int i = offsets[source], end = offsets[source + 1]; i < end; i++) {
        distance[targets[i] * ROW + lane] = 1;
        paths[targets[i] * ROW + lane] = 1;
        levels[targets[i]] = 1 << 1;
      }
    }
  }

  private void sumNeighbours(LocalGraph graph, float[] rows, int count) {
    int[] offsets = graph.offsets();
    int[] targets = graph.targets();
    for (int k = 0; k < count; k++) {
      FloatVector low = FloatVector.zero(FLOATS);
      FloatVector high = FloatVector.zero(FLOATS);
      for (int i = offsets[active[k]], end = offsets[active[k] + 1]; i < end; i++) {
        int at = targets[i] * ROW;
        low = low.add(FloatVector.fromArray(FLOATS, rows, at));
        high = high.add(FloatVector.fromArray(FLOATS, rows, at + LANES));
      }
      low.intoArray(sums, k * ROW);
      high.intoArray(sums, k * ROW + LANES);
    }
  }

  /**
   * Turns sums into a level: the reached neighbours of an unreached vertex all lie on the last one.
   * Returns how many vertices stay active, because some source has yet to reach them.
   */
  private int enterLevel(int level, int count) {
    int open = 0;
    for (int k = 0; k < count; k++) {
      int v = active[k];
      int found = 0;
      int missing = 0;
      for (int lane = 0; lane < ROW; lane += LANES) {
        int at = v * ROW + lane;
        FloatVector sum = FloatVector.fromArray(FLOATS, sums, k * ROW + lane);
        if (level > MAX_DEPTH || sum.compare(VectorOperators.GT, MAX_PATHS).anyTrue()) {
          return GAVE_UP;
        }
        FloatVector before = FloatVector.fromArray(FLOATS, distance, at);
        VectorMask<Float> here = before.eq(UNREACHED).and(sum.compare(VectorOperators.GT, 0f));
        FloatVector after = before.blend((float) level, here);
        after.intoArray(distance, at);
        FloatVector.fromArray(FLOATS, paths, at).blend(sum, here).intoArray(paths, at);
        found += here.trueCount();
        missing += after.eq(UNREACHED).trueCount();
      }
      levels[v] |= Math.min(found, 1) << level;
      active[open] = v;
      open += Math.min(missing, 1);
    }
    return open;
  }

  private int listLevel(int vertices, int level) {
    int count = 0;
    for (int v = 0; v < vertices; v++) {
      active[count] = v;
      count += (levels[v] >>> level) & 1;
    }
    return count;
  }

  /** Turns sums into a level's loads: only the neighbours on the next level have loads so far. */
  private void enterLoads(int level, int count) {
    for (int k = 0; k < count; k++) {
      for (int lane = 0; lane < ROW; lane += LANES) {
        int at = active[k] * ROW + lane;
        FloatVector own =
            FloatVector.broadcast(FLOATS, 1f).div(FloatVector.fromArray(FLOATS, paths, at));
        FloatVector behind = FloatVector.fromArray(FLOATS, sums, k * ROW + lane);
        VectorMask<Float> here = FloatVector.fromArray(FLOATS, distance, at).eq((float) level);
        FloatVector.fromArray(FLOATS, load, at).blend(own.add(behind), here).intoArray(load, at);
      }
    }
  }

  /** A pair crosses an edge upwards from exactly one of its ends, so one direction is enough. */
  private void creditEdges(LocalGraph graph) {
    for (int e = 0; e < graph.edges(); e++) {
      int a = graph.edgeSource(e) * ROW;
      int b = graph.edgeTarget(e) * ROW;
      FloatVector sum = FloatVector.fromArray(FLOATS, flow, e * LANES);
      for (int lane = 0; lane < ROW; lane += LANES) {
        VectorMask<Float> outwards =
            FloatVector.fromArray(FLOATS, distance, a + lane)
                .lt(FloatVector.fromArray(FLOATS, distance, b + lane));
        FloatVector carried =
            FloatVector.fromArray(FLOATS, paths, a + lane)
                .mul(FloatVector.fromArray(FLOATS, load, b + lane));
        sum = sum.add(carried, outwards);
      }
      sum.intoArray(flow, e * LANES);
    }
  }

  /** Sums in a fixed order, which {@code reduceLanes} does not promise. */
  private void sumLanes(int edges, double[] scores, int first) {
    for (int e = 0; e < edges; e++) {
      float sum = 0;
      for (int lane = 0; lane < LANES; lane++) {
        sum += flow[e * LANES + lane];
      }
      scores[first + e] = sum;
    }
  }
}
