package dev.kith.types;

import dev.kith.features.CommunityRows;
import dev.kith.features.Ego;
import dev.kith.labels.Folds;
import dev.kith.labels.StratifiedSample;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * What a classifier of communities learns from: the rows of the local communities that hold
 * labelled arcs. A community's label is the commonest type among those arcs.
 */
final class CommunityExamples {
  /** Egos are sampled so that the matrices take about this many floats at most. */
  private static final long MOST_CELLS = 8_000_000;

  private static final int MIN_ROWS_PER_TYPE = 20;

  private final TrainingSet training;
  private final int cells;

  /** For each row, the matrix of its community: one array that all its rows share, or null. */
  private final HalfRows[] matrices;

  /** For each row, the first row of its community. */
  private final int[] leaders;

  CommunityExamples(TrainingSet training, Function<Ego, CommunityRows> describer, int mostRows) {
    this.training = training;
    cells = describer.apply(training.scoring().newEgo()).cells();
    matrices = new HalfRows[training.rows()];
    leaders = new int[training.rows()];
    long kept = Math.min(mostRows, MOST_CELLS / cells);
    training.forEachEgo(
        "Collecting labelled communities",
        sampleEgos(kept)::contains,
        ego -> {
          CommunityRows source = describer.apply(ego);
          return rows -> collect(ego, source, rows);
        });
  }

  /** The egos of about {@code maxRowCount} rows, and of a minimum of rows of every type. */
  private IntSet sampleEgos(long maxRowCount) {
    int[] rows = IntStream.range(0, training.rows()).toArray();
    BitSet sampledRows = new BitSet();
    for (int row : rows) {
      int hash = HashCommon.murmurHash3(training.getEgo(row));
      sampledRows.set(row, Math.floorMod(hash, rows.length) < maxRowCount);
    }
    IntArrays.shuffle(rows, new Random(training.job().seed("rare communities")));
    int typeCount = training.typeWeights().size();
    int minCount = Math.clamp(maxRowCount / (4L * typeCount), 1, MIN_ROWS_PER_TYPE);
    StratifiedSample sample =
        new StratifiedSample(sampledRows, rows, training::type, typeCount, minCount);
    return IntOpenHashSet.toSet(Arrays.stream(sample.getItems()).map(training::getEgo));
  }

  private void collect(Ego ego, CommunityRows source, int[] rows) {
    int[] leaderOf = new int[ego.communities().count()];
    Arrays.fill(leaderOf, -1);
    float[] values = new float[cells];
    for (int row : rows) {
      int community = ego.communities().of(training.member(ego, row));
      if (leaderOf[community] < 0) {
        leaderOf[community] = row;
        source.write(community, values, 0);
        matrices[row] = new HalfRows(1, cells);
        matrices[row].set(0, values);
      }
      leaders[row] = leaderOf[community];
      matrices[row] = matrices[leaderOf[community]];
    }
  }

  int cells() {
    return cells;
  }

  /** An example for each community. */
  Fit whole() {
    return examples(_ -> 0);
  }

  /** An example for each community and fold, labelled by that fold's arcs alone. */
  Fit byFold() {
    return examples(training::fold);
  }

  private Fit examples(IntUnaryOperator foldOf) {
    int[][] votes = new int[training.rows() * Folds.COUNT][];
    int[] arcs = new int[training.rows()];
    for (int row = 0; row < training.rows(); row++) {
      if (matrices[row] != null) {
        int example = leaders[row] * Folds.COUNT + foldOf.applyAsInt(row);
        if (votes[example] == null) {
          votes[example] = new int[training.typeWeights().size()];
        }
        votes[example][training.type(row)]++;
        arcs[leaders[row]]++;
      }
    }
    Fit fit =
        new Fit(
            votes.length,
            (example, into, offset) -> matrices[example / Folds.COUNT].copy(0, into, offset));
    for (int example = 0; example < votes.length; example++) {
      if (votes[example] != null) {
        int type = commonest(votes[example]);
        float share = (float) Arrays.stream(votes[example]).sum() / arcs[example / Folds.COUNT];
        fit.set(
            example,
            type,
            type + 1,
            share * training.typeWeights().get(type),
            example % Folds.COUNT);
      }
    }
    return fit;
  }

  /** A tie goes to the rarer type. */
  private int commonest(int[] votes) {
    int best = 0;
    for (int type = 1; type < votes.length; type++) {
      boolean rarer = training.typeWeights().get(type) > training.typeWeights().get(best);
      if (votes[type] > votes[best] || (votes[type] == votes[best] && rarer)) {
        best = type;
      }
    }
    return best;
  }
}
