package dev.kith.baselines;

import dev.kith.ego.EgoNetwork;
import dev.kith.features.Columns;
import dev.kith.job.Job;
import dev.kith.models.Network;
import dev.kith.storage.Graph;
import java.util.Arrays;
import java.util.Random;
import org.ojalgo.matrix.decomposition.Eigenvalue;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.R064Store;

/**
 * The words' side of Economix's factorisation X = U V, in which ties that share a triangle are
 * drawn together. Its rows are the leading eigenvectors of how words go together, on a tie and on
 * the other sides of its triangles, in a sample of ties.
 */
public final class Topics {
  public static final int COUNT = 16;

  private static final int EGOS_SAMPLED = 2000;
  private static final int TIES_PER_EGO = 10;

  private final EgoNetwork network;
  private final Words words;
  private final double[][] together;
  private final double[] frequencies;
  private final double[] around;
  private int ties;

  private Topics(Job job, Columns columns) {
    network = new EgoNetwork(job.graph(), job.workers()::poll);
    words = new Words(columns);
    together = new double[words.vocabulary()][words.vocabulary()];
    frequencies = new double[words.vocabulary()];
    around = new double[words.vocabulary()];
  }

  /** A linear network that sums each word's part in the topics. */
  public static Network find(Job job, Columns columns) {
    Topics topics = new Topics(job, columns);
    Graph graph = job.graph();
    Random random = new Random(job.seed("topics"));
    for (long arc : random.longs(EGOS_SAMPLED, 0, graph.arcs()).toArray()) {
      topics.network.extract(graph.target(arc));
      random.ints(TIES_PER_EGO, 0, topics.network.size()).forEach(topics::add);
    }
    return Network.linear(topics.leading());
  }

  private void add(int member) {
    Arrays.fill(around, 0);
    int common = network.inner().degree(member);
    int first = network.inner().offsets()[member];
    for (int i = first; i < first + common; i++) {
      for (int word : words.of(network.firstArc() + network.inner().targets()[i])) {
        around[word] += Factors.PULL / common;
      }
    }
    int[] own = words.of(network.firstArc() + member);
    for (int word : own) {
      around[word] += common == 0 ? 1 : 1 - Factors.PULL;
      frequencies[word]++;
    }
    for (int word : own) {
      for (int other = 0; other < around.length; other++) {
        together[word][other] += around[other];
      }
    }
    ties++;
  }

  /**
   * Words are scaled by the root of their frequency, so that the commonest do not take all topics.
   */
  private float[][] leading() {
    int size = frequencies.length;
    double[] scales =
        Arrays.stream(frequencies).map(count -> 1 / Math.sqrt(count / ties + 0.01)).toArray();
    R064Store covariance = R064Store.FACTORY.make(size, size);
    for (int a = 0; a < size; a++) {
      for (int b = 0; b < size; b++) {
        double both =
            (together[a][b] + together[b][a]) / 2 - frequencies[a] * frequencies[b] / ties;
        covariance.set(a, b, both * scales[a] * scales[b]);
      }
    }
    Eigenvalue<Double> eigen = Eigenvalue.R064.make(covariance, true);
    eigen.decompose(covariance);
    MatrixStore<Double> values = eigen.getD();
    MatrixStore<Double> vectors = eigen.getV();
    Integer[] order = new Integer[size];
    Arrays.setAll(order, column -> column);
    Arrays.sort(
        order, (a, b) -> Double.compare(values.doubleValue(b, b), values.doubleValue(a, a)));
    float[][] rows = new float[size][COUNT];
    for (int word = 0; word < size; word++) {
      for (int topic = 0; topic < Math.min(COUNT, size); topic++) {
        rows[word][topic] = (float) (scales[word] * vectors.doubleValue(word, (int) order[topic]));
      }
    }
    return rows;
  }
}
