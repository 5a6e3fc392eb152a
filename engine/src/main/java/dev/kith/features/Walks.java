package dev.kith.features;

import dev.kith.divide.LocalGraph;
import dev.kith.divide.Scratch;
import dev.kith.ego.EgoNetwork;
import dev.kith.models.kernel.Kernels;
import dev.kith.storage.Graph;
import java.util.List;

/**
 * The chance that a walk from the ego, which prefers ties with many events and ends when it leaves
 * the ego's friends, is at a member after each of its first steps. Where nearly everyone has met,
 * as in an office, common friends say little and this says who belongs together.
 */
public final class Walks implements FeatureGroup {
  private static final int STEPS = 4;

  /** A friend's strength is estimated from so many of its ties, so that a hub costs no more. */
  private static final int TIES_SAMPLED = 64;

  /** Chances are told apart down to about the inverse of this. */
  private static final float RESOLUTION = 1000;

  private final EgoNetwork network;
  private final Columns columns;
  private final long[] arcs = new long[TIES_SAMPLED];
  private final float[] sampled = new float[TIES_SAMPLED];
  private float egoStrength;

  /** For each member, the sum of the weights of all its ties. */
  private float[] strengths = new float[0];

  private float[] innerWeights = new float[0];

  /** For each step, a row with each member's chance divided by its strength. */
  private float[] densities = new float[0];

  public Walks(Ego ego) {
    network = ego.network();
    columns = ego.columns();
  }

  @Override
  public int width() {
    return 2 * STEPS + 2;
  }

  @Override
  public List<Clue> clues() {
    return List.of(new Clue("events with common friends", width()));
  }

  @Override
  public void prepare() {
    int members = network.size();
    strengths = Scratch.fit(strengths, members);
    densities = Scratch.zeros(densities, Math.multiplyExact(STEPS, members));
    weighOwnTies();
    weighInnerTies();
    for (int member = 0; member < members; member++) {
      // A sample may miss the ties that are in hand.
      strengths[member] = Math.max(strengths[member], strength(network.friend(member)));
      densities[member] /= egoStrength * strengths[member];
    }
    LocalGraph inner = network.inner();
    for (int from = 0, to = members; to < STEPS * members; from = to, to += members) {
      for (int edge = 0; edge < inner.edges(); edge++) {
        int a = inner.edgeSource(edge);
        int b = inner.edgeTarget(edge);
        densities[to + a] += densities[from + b] * innerWeights[edge];
        densities[to + b] += densities[from + a] * innerWeights[edge];
      }
      for (int member = 0; member < members; member++) {
        densities[to + member] /= strengths[member];
      }
    }
  }

  private void weighOwnTies() {
    egoStrength = 0;
    for (int first = 0; first < network.size(); first += TIES_SAMPLED) {
      int count = Math.min(TIES_SAMPLED, network.size() - first);
      egoStrength += weigh(network.firstArc() + first, count, count);
      System.arraycopy(sampled, 0, densities, first, count);
      System.arraycopy(sampled, 0, strengths, first, count);
    }
  }

  private void weighInnerTies() {
    LocalGraph inner = network.inner();
    innerWeights = Scratch.fit(innerWeights, inner.edges());
    columns.gatherEvents(network.innerArcs(), inner.edges(), innerWeights);
    for (int edge = 0; edge < inner.edges(); edge++) {
      innerWeights[edge] = weight(innerWeights[edge]);
      strengths[inner.edgeSource(edge)] += innerWeights[edge];
      strengths[inner.edgeTarget(edge)] += innerWeights[edge];
    }
  }

  private float strength(int person) {
    Graph graph = columns.graph();
    int degree = graph.degree(person);
    int count = Math.min(degree, TIES_SAMPLED);
    return weigh(graph.firstArc(person), degree, count) * degree / count;
  }

  /** Puts the weights of so many evenly spaced arcs of a run in {@link #sampled}, and sums them. */
  private float weigh(long firstArc, int run, int count) {
    for (int i = 0; i < count; i++) {
      arcs[i] = firstArc + (run == count ? i : (long) i * run / TIES_SAMPLED);
    }
    columns.gatherEvents(arcs, count, sampled);
    float sum = 0;
    for (int i = 0; i < count; i++) {
      sampled[i] = weight(sampled[i]);
      sum += sampled[i];
    }
    return sum;
  }

  /** A tie without events can still be walked. */
  private static float weight(float events) {
    return (float) Math.sqrt(Math.max(events, 0.25f));
  }

  /** A walk's chance there and its chance back are in the ratio of the two strengths. */
  @Override
  public void write(int member, FeatureRow row) {
    for (int step = 0; step < STEPS; step++) {
      float density = RESOLUTION * densities[step * network.size() + member];
      row.put(Kernels.log1p(density * strengths[member]));
      row.put(Kernels.log1p(density * egoStrength));
    }
    row.put(Kernels.log1p(egoStrength));
    row.put(Kernels.log1p(strengths[member]));
  }
}
