package dev.kith.features;

import dev.kith.combine.ArcScores;
import dev.kith.divide.LocalGraph;
import dev.kith.ego.EgoNetwork;
import dev.kith.job.ArcColumn;
import dev.kith.models.kernel.Kernels;
import java.util.List;

/**
 * What the first stage believes about the edges around an arc. Neighbours vote softly, so a
 * community that mixes two types no longer forces one on all its members. The strongest vote is
 * closure: a triangle whose other sides are of one type usually has three such sides.
 */
public final class Smoothing implements FeatureGroup {
  /** Beliefs are fetched in batches, so that their cache misses overlap. */
  private static final int BATCH = 128;

  private final Ego ego;
  private final ArcColumn beliefs;
  private final int classes;

  /** For each member: the belief in the ego's edge to it, then a 1 for each class. */
  private final MemberTable near;

  /**
   * For each member, over its triangles: both other sides' beliefs multiplied, then the far one's.
   */
  private final MemberTable far;

  private final int stride;
  private final float[] batch;
  private final int[] batchScores;

  public Smoothing(Ego ego, ArcColumn beliefs) {
    this.ego = ego;
    this.beliefs = beliefs;
    classes = beliefs.bytesPerArc();
    near = new MemberTable(ego, 2 * classes);
    far = new MemberTable(ego, 2 * classes);
    stride = near.offset(1);
    batch = new float[BATCH * stride];
    batchScores = new int[BATCH * classes];
  }

  @Override
  public int width() {
    return 7 * classes;
  }

  @Override
  public List<Clue> clues() {
    return List.of(
        new Clue("likely types of ties to common friends", 4 * classes),
        new Clue("likely types in the communities", 2 * classes),
        new Clue("likely types of all their ties", classes));
  }

  @Override
  public void prepare() {
    EgoNetwork network = ego.network();
    float[] values = near.reset();
    long firstArc = network.firstArc();
    for (int member = 0; member < network.size(); member++) {
      for (int c = 0; c < classes; c++) {
        values[member * stride + c] =
            ArcScores.probability(beliefs.unsignedByte(firstArc + member, c));
        values[member * stride + classes + c] = 1;
      }
    }
    near.sum();
    far.reset();
    for (int first = 0; first < network.inner().edges(); first += BATCH) {
      addBatch(first, Math.min(BATCH, network.inner().edges() - first));
    }
    far.sum();
  }

  private void addBatch(int first, int count) {
    long[] arcs = ego.network().innerArcs();
    // A loop of loads alone, so that their cache misses overlap.
    for (int i = 0; i < count; i++) {
      beliefs.copyUnsignedBytes(arcs[first + i], batchScores, i * classes);
    }
    for (int i = 0; i < count; i++) {
      for (int c = 0; c < classes; c++) {
        float belief = ArcScores.probability(batchScores[i * classes + c]);
        batch[i * stride + c] = belief;
        batch[i * stride + classes + c] = belief;
      }
    }
    LocalGraph inner = ego.network().inner();
    for (int i = 0; i < count; i++) {
      int a = inner.edgeSource(first + i) * stride;
      int b = inner.edgeTarget(first + i) * stride;
      Kernels.addProducts(batch, i * stride, near.values(), b, far.values(), a, stride);
      Kernels.addProducts(batch, i * stride, near.values(), a, far.values(), b, stride);
    }
  }

  @Override
  public void write(int member, FeatureRow row) {
    float perTriangle = 1 / (ego.network().inner().degree(member) + 0.5f);
    row.putScaled(near.overTriangles(member), 0, classes, perTriangle);
    row.putScaled(far.values(), member * stride, 2 * classes, perTriangle);
    row.put(far.values(), member * stride, classes);
    row.logLast(classes);
    int community = ego.communities().of(member);
    row.putScaled(
        near.byCommunity(), community * stride, classes, 1f / ego.communities().size(community));
    row.putScaled(
        far.byCommunity(),
        community * stride,
        classes,
        1f / (1 + 2 * ego.communities().edgesInside(community)));
    row.putScaled(near.whole(), 0, classes, 1f / ego.network().size());
  }
}
