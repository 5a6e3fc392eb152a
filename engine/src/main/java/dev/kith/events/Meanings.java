package dev.kith.events;

import static java.util.Comparator.comparingDouble;

import dev.kith.api.Node2VecOptions;
import dev.kith.embed.Node2Vec;
import dev.kith.embed.UnitVectors;
import dev.kith.job.Job;
import dev.kith.models.Casm;
import dev.kith.models.Embeddings;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What amounts and dates mean: their node2vec vectors on the amount-date graph, of unit length. */
public final class Meanings {
  private static final Node2VecOptions WALKS =
      new Node2VecOptions(Casm.EMBEDDING, 20, 40, 5, 5, 1, 4);
  private static final int SIMILAR_AMOUNTS = 5;

  private final int amounts;
  private final float[][] vectors;

  public Meanings(AmountDateGraph graph, Job job) {
    amounts = graph.amounts();
    vectors = new float[graph.nodes()][Casm.EMBEDDING];
    try (Arena arena = Arena.ofShared()) {
      long seed = job.seed("amounts and dates");
      Embeddings learnt =
          Node2Vec.embed("Embedding amounts and dates", graph, WALKS, seed, arena, job.workers());
      for (int node = 0; node < vectors.length; node++) {
        learnt.read(node, vectors[node], 0);
        UnitVectors.normalise(vectors[node], 0, Casm.EMBEDDING);
      }
    }
  }

  /** By token. One that the log lacks has zeros. */
  public float[][] amounts() {
    return Arrays.copyOf(vectors, amounts);
  }

  public float[][] dates() {
    return Arrays.copyOfRange(vectors, amounts, vectors.length);
  }

  /** The amount, then those most like it, for graph attention. */
  public List<Integer> withSimilar(int amount) {
    double[] likeness = new double[amounts];
    Arrays.setAll(
        likeness, other -> UnitVectors.dot(vectors[amount], 0, vectors[other], 0, Casm.EMBEDDING));
    Stream<Integer> similar =
        IntStream.range(0, amounts)
            .filter(other -> other != amount && likeness[other] > 0)
            .boxed()
            .sorted(comparingDouble(other -> -likeness[other]))
            .limit(SIMILAR_AMOUNTS);
    return Stream.concat(Stream.of(amount), similar).toList();
  }
}
