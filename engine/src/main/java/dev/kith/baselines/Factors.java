package dev.kith.baselines;

import static dev.kith.baselines.Topics.COUNT;

import dev.kith.divide.LocalGraph;
import dev.kith.divide.Scratch;
import dev.kith.ego.EgoNetwork;
import dev.kith.features.Clue;
import dev.kith.features.Columns;
import dev.kith.features.FeatureGroup;
import dev.kith.features.FeatureRow;
import dev.kith.job.ArcColumn;
import dev.kith.job.Job;
import dev.kith.job.Key;
import dev.kith.job.Pass;
import dev.kith.models.ModelFile;
import dev.kith.models.Network;
import dev.kith.models.kernel.Kernels;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The ties' side of Economix's factorisation. A tie starts with the {@link Topics} of its own
 * words, and each Jacobi step pulls it towards the mean of the other sides of its triangles. The
 * first step is a pass; the features are the start and the second step.
 */
public final class Factors implements FeatureGroup {
  public static final String PASS = "factors";

  public static final int BYTES_PER_ARC = COUNT * Short.BYTES;

  /** How much of a tie's factors comes from its triangles. */
  static final float PULL = 0.8f;

  private final EgoNetwork network;
  private final Words words;
  private final Network topics;
  private final @Nullable ArcColumn before;
  private final float[] vector = new float[COUNT];
  private float[] near = new float[0];
  private float[] sums = new float[0];

  /** {@code before} is the first step's column, or null for the first step itself. */
  public Factors(EgoNetwork network, Columns columns, Network topics, @Nullable ArcColumn before) {
    this.network = network;
    words = new Words(columns);
    this.topics = topics;
    this.before = before;
  }

  /** Runs the first step, and returns its column for the caller to close. */
  public static ArcColumn firstStep(Job job, Columns columns, Network topics) {
    Key key =
        Key.EMPTY
            .andBytes(new ModelFile(Map.of(PASS, topics), Map.of()).toBytes())
            .and(columns.encoding());
    return job.fill(
        new Pass(
            "Factorising ties",
            PASS,
            key,
            BYTES_PER_ARC,
            0,
            () -> {
              EgoNetwork network = new EgoNetwork(job.graph(), job.workers()::poll);
              Factors step = new Factors(network, columns, topics, null);
              return (ego, slice, _) -> {
                network.extract(ego);
                step.prepare();
                for (int member = 0; member < network.size(); member++) {
                  step.start(network.firstArc() + member);
                  for (int topic = 0; topic < COUNT; topic++) {
                    slice.putShort(Float.floatToFloat16(step.pulled(member, topic)));
                  }
                }
              };
            }));
  }

  @Override
  public int width() {
    return 2 * COUNT;
  }

  @Override
  public List<Clue> clues() {
    return List.of(
        new Clue("their interactions", COUNT), new Clue("interactions in their triangles", COUNT));
  }

  @Override
  public void prepare() {
    near = Scratch.fit(near, network.size() * COUNT);
    sums = Scratch.zeros(sums, network.size() * COUNT);
    for (int member = 0; member < network.size(); member++) {
      read(network.firstArc() + member);
      System.arraycopy(vector, 0, near, member * COUNT, COUNT);
    }
    LocalGraph inner = network.inner();
    for (int edge = 0; edge < inner.edges(); edge++) {
      read(network.innerArcs()[edge]);
      addTriangle(inner.edgeSource(edge), inner.edgeTarget(edge));
      addTriangle(inner.edgeTarget(edge), inner.edgeSource(edge));
    }
  }

  private void addTriangle(int member, int third) {
    Kernels.add(vector, 0, sums, member * COUNT, COUNT);
    Kernels.add(near, third * COUNT, sums, member * COUNT, COUNT);
  }

  private void read(long arc) {
    if (before == null) {
      start(arc);
      return;
    }
    for (int topic = 0; topic < COUNT; topic++) {
      int bits = before.unsignedByte(arc, 2 * topic) | before.unsignedByte(arc, 2 * topic + 1) << 8;
      vector[topic] = Float.float16ToFloat((short) bits);
    }
  }

  private void start(long arc) {
    int[] own = words.of(arc);
    topics.sumRows(own, own.length, vector);
  }

  /** The member's {@link #start} is in hand. */
  private float pulled(int member, int topic) {
    int sides = 2 * network.inner().degree(member);
    return sides == 0
        ? vector[topic]
        : (1 - PULL) * vector[topic] + PULL * sums[member * COUNT + topic] / sides;
  }

  @Override
  public void write(int member, FeatureRow row) {
    start(network.firstArc() + member);
    row.put(vector, 0, COUNT);
    for (int topic = 0; topic < COUNT; topic++) {
      row.put(pulled(member, topic));
    }
  }
}
