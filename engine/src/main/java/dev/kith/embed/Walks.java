package dev.kith.embed;

import dev.kith.api.Node2VecOptions;
import dev.kith.models.Corpus;
import dev.kith.storage.task.Workers;
import java.lang.foreign.Arena;
import java.math.BigInteger;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * node2vec's biased walks (Grover and Leskovec, 2016), each made when it is needed.
 *
 * <p>A step draws an arc by its weight alone, and keeps it with a chance that follows the bias
 * (Yang et al., 2019), so nothing is stored for pairs of arcs: memory is 8 bytes a node, and 8 an
 * arc if there are weights. A walk ends where no arc has any weight.
 */
final class Walks implements Corpus {
  private static final int STOP = -1;
  private static final int NODES_PER_TASK = 1 << 12;

  /** After this many rejections, and as many as the node has arcs, a step reads them all. */
  private static final int LEAST_TRIES = 16;

  private final WalkGraph graph;
  private final Node2VecOptions options;
  private final @Nullable AliasTable arcs;
  private final AliasTable noise;

  /** Starts lie this far apart, so that walks which learn together are in different places. */
  private final long stride;

  // The chances of keeping a step back, to a neighbour of the node before, and further away.
  private final float back;
  private final float near;
  private final float far;

  Walks(WalkGraph graph, Node2VecOptions options, Arena arena, Workers workers) {
    this.graph = graph;
    this.options = options;
    double most = Math.max(1, Math.max(1 / options.p(), 1 / options.q()));
    back = (float) (1 / options.p() / most);
    near = (float) (1 / most);
    far = (float) (1 / options.q() / most);
    stride = coprimeStride(graph.nodes());
    arcs = graph.weighted() ? weighArcs(arena, workers) : null;
    noise = new AliasTable(graph.nodes(), arena);
    noise.build(0, graph.nodes(), node -> StrictMath.pow(strength((int) node), 0.75));
  }

  static long bytes(WalkGraph graph) {
    long items = graph.nodes() + (graph.weighted() ? graph.firstArc(graph.nodes()) : 0);
    return items * AliasTable.BYTES;
  }

  private static long coprimeStride(int nodes) {
    long stride = Math.max(1, Math.round(0.618 * nodes));
    while (BigInteger.valueOf(stride).gcd(BigInteger.valueOf(nodes)).intValue() != 1) {
      stride++;
    }
    return stride;
  }

  private AliasTable weighArcs(Arena arena, Workers workers) {
    AliasTable table = new AliasTable(graph.firstArc(graph.nodes()), arena);
    workers.forEach(
        Math.ceilDiv(graph.nodes(), NODES_PER_TASK),
        () ->
            task -> {
              int end = (int) Math.min(graph.nodes(), (task + 1L) * NODES_PER_TASK);
              for (int node = task * NODES_PER_TASK; node < end; node++) {
                table.build(graph.firstArc(node), degree(node), graph::weight);
              }
            });
    return table;
  }

  private int degree(int node) {
    return (int) (graph.firstArc(node + 1) - graph.firstArc(node));
  }

  /** About how often walks come to a node. None does if this is 0. */
  double strength(int node) {
    if (!graph.weighted()) {
      return degree(node);
    }
    double sum = 0;
    for (long arc = graph.firstArc(node); arc < graph.firstArc(node + 1); arc++) {
      sum += graph.undirectedWeight(arc);
    }
    return sum;
  }

  @Override
  public int words() {
    return graph.nodes();
  }

  @Override
  public long sentences() {
    return (long) options.walks() * graph.nodes();
  }

  @Override
  public int longest() {
    return options.length();
  }

  @Override
  public int noise(SplittableRandom random) {
    return noise.draw(0, graph.nodes(), random);
  }

  @Override
  public int sentence(long number, SplittableRandom random, int[] walk) {
    walk[0] = (int) (number % graph.nodes() * stride % graph.nodes());
    boolean biased = back < 1 || near < 1 || far < 1;
    for (int length = 1; length < options.length(); length++) {
      int here = walk[length - 1];
      walk[length] =
          biased && length > 1 ? biasedStep(walk[length - 2], here, random) : step(here, random);
      if (walk[length] == STOP) {
        return length;
      }
    }
    return options.length();
  }

  private int step(int here, SplittableRandom random) {
    int degree = degree(here);
    if (degree == 0) {
      return STOP;
    }
    long first = graph.firstArc(here);
    int drawn = arcs == null ? random.nextInt(degree) : arcs.draw(first, degree, random);
    return drawn == AliasTable.NOTHING ? STOP : graph.target(first + drawn);
  }

  private int biasedStep(int before, int here, SplittableRandom random) {
    for (int tries = Math.max(LEAST_TRIES, degree(here)); tries > 0; tries--) {
      int next = step(here, random);
      if (next == STOP || keeps(before, next, random.nextFloat())) {
        return next;
      }
    }
    return exactStep(before, here, random);
  }

  /** Looks for the arc from the node before only if the answer depends on it. */
  private boolean keeps(int before, int next, float draw) {
    return next == before
        ? draw < back
        : draw < Math.min(near, far) || (draw < Math.max(near, far) && draw < chance(before, next));
  }

  private float chance(int before, int next) {
    if (next == before) {
      return back;
    }
    long arc = graph.findArc(before, next);
    return arc >= 0 && graph.weight(arc) > 0 ? near : far;
  }

  private int exactStep(int before, int here, SplittableRandom random) {
    int chosen = STOP;
    double total = 0;
    for (long arc = graph.firstArc(here); arc < graph.firstArc(here + 1); arc++) {
      double weight = (double) graph.weight(arc) * chance(before, graph.target(arc));
      total += weight;
      chosen = random.nextDouble() * total < weight ? graph.target(arc) : chosen;
    }
    return chosen;
  }
}
