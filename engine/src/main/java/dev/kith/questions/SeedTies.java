package dev.kith.questions;

import static dev.kith.labels.Taxonomy.NONE;

import dev.kith.job.Job;
import dev.kith.job.Ranges;
import dev.kith.storage.Interactions;
import dev.kith.types.Predictions;
import dev.kith.types.TypedTies;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/**
 * The ties of some types from seed people to others, and the strength of each: its probability of
 * those types, times a factor that rises from 1 towards 2 with the pair's interactions. The bound
 * keeps a busy but doubtful tie behind a certain one.
 */
final class SeedTies {
  /** Strengths are whole multiples of this, so that their sums do not depend on the order. */
  static final double UNIT = 0x1p-24;

  /** Sees one tie, and adds it to what its thread has found. */
  interface Collector<T> {
    void add(T found, int seed, int friend, long strength);
  }

  private final Job job;
  private final Predictions predictions;
  private final Ranges egos;
  private final IntSet seeds;
  private final BitSet types;
  private final Interactions interactions;

  SeedTies(Job job, Predictions predictions, int[] seeds, BitSet types) {
    this.job = job;
    this.predictions = predictions;
    this.egos = Ranges.of(job.graph(), seeds);
    this.seeds = new IntOpenHashSet(seeds);
    this.types = types;
    interactions = job.store().interactions();
  }

  /** Goes through the ties on all threads, and returns what each thread found. */
  <T> List<T> collect(String title, Supplier<T> empty, Collector<T> collector) {
    List<T> parts = new CopyOnWriteArrayList<>();
    job.forEach(
        title,
        egos,
        () -> {
          T found = empty.get();
          parts.add(found);
          TypedTies ties = predictions.newTies();
          float[] counts = new float[interactions.names().size()];
          return position -> {
            int seed = egos.ego(position);
            ties.moveTo(seed);
            for (int member = 0; member < ties.size(); member++) {
              int type = ties.type(member);
              if (type != NONE && types.get(type) && !seeds.contains(ties.friend(member))) {
                interactions.read(job.graph().firstArc(seed) + member, counts, 0);
                collector.add(found, seed, ties.friend(member), strength(ties, member, counts));
              }
            }
          };
        });
    return parts;
  }

  private long strength(TypedTies ties, int member, float[] counts) {
    double probability = 0;
    for (int type = types.nextSetBit(0); type >= 0; type = types.nextSetBit(type + 1)) {
      probability += ties.probability(member, type);
    }
    double total = 0;
    for (float count : counts) {
      total += count;
    }
    return Math.round(probability * (2 - 1 / (1 + StrictMath.log1p(total))) / UNIT);
  }
}
