package dev.kith.models;

import dev.kith.models.kernel.Kernels;
import dev.kith.models.kernel.RowKernels;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Skip-gram with negative sampling (Mikolov et al., 2013), with the same result on any number of
 * threads.
 *
 * <p>Sentences are taken in rounds, whose size depends on the corpus alone. Each sentence of a
 * round learns on its own copy of the rows that it touches. The copies then go back to the tables
 * in the order of the sentences, each row by one thread. A row that several sentences changed takes
 * their mean, so frequent words cannot overshoot. That also does the job of word2vec's subsampling.
 */
public final class SkipGram {
  private static final float FIRST_RATE = 0.025f;
  private static final float LAST_RATE = 0.0001f;

  /** A block's steps add up, so a greater {@link Settings#pull} than this lowers the rate. */
  private static final float MOST_PULL = 110;

  private static final int MOST_SENTENCES = 512;
  private static final int MOST_FLOATS = 1 << 24;

  /** Fewer sentences than this for each thread would not repay waking it. */
  private static final int LEAST_PER_THREAD = 4;

  /**
   * The settings.
   *
   * @param window the furthest neighbour; nearer ones count more, in linear steps
   * @param negatives the weight of noise for each pair of neighbours
   */
  public record Settings(int dimensions, int window, int negatives, long seed) {
    public Settings {
      if (dimensions < 1 || window < 1 || negatives < 1) {
        throw new IllegalArgumentException("sizes must be positive");
      }
    }

    /** The negative samples that a block of words shares. */
    int noise() {
      return negatives * (window + 1) > 2 * Kernels.BLOCK ? 2 * Kernels.BLOCK : Kernels.BLOCK;
    }

    /** About how hard all its pairs pull on one word. */
    private int pull() {
      return (window + 1) * (negatives + 5);
    }
  }

  private final Corpus corpus;
  private final Settings settings;
  private final Embeddings inputs;
  private final Embeddings outputs;

  /**
   * For each word, how many sentences of the round changed its input and its output row. The number
   * is negated once the row holds the first of their copies.
   */
  private final MemorySegment changers;

  private final SentenceLearner.Changes[] round;

  private SkipGram(Corpus corpus, Settings settings, Embeddings inputs, Arena scratch) {
    this.corpus = corpus;
    this.settings = settings;
    this.inputs = inputs;
    outputs = new Embeddings(corpus.words(), settings.dimensions(), scratch);
    changers = scratch.allocate(ValueLayout.JAVA_SHORT, 2L * corpus.words());
    int rows = SentenceLearner.mostRows(corpus.longest(), settings);
    int width = Kernels.pad(settings.dimensions());
    int most = Math.clamp(MOST_FLOATS / ((long) rows * width), 1, MOST_SENTENCES);
    round = new SentenceLearner.Changes[Math.clamp((int) Math.sqrt(corpus.words()) / 4, 1, most)];
    Arrays.setAll(round, _ -> new SentenceLearner.Changes(rows, width));
  }

  /** The memory off the heap that {@link #train} takes, its result included. */
  public static long bytes(int words, int dimensions) {
    return 2 * (Embeddings.bytes(words, dimensions) + (long) words * Short.BYTES);
  }

  /** Reads the corpus once, and reports each sentence to the runner as a step. */
  public static Embeddings train(Corpus corpus, Settings settings, Arena arena, Runner runner) {
    Embeddings inputs = new Embeddings(corpus.words(), settings.dimensions(), arena);
    try (Arena scratch = Arena.ofShared()) {
      new SkipGram(corpus, settings, inputs, scratch).run(runner);
    }
    return inputs;
  }

  private void run(Runner runner) {
    SplittableRandom random = new SplittableRandom(settings.seed());
    initialise(random);
    int threads = Math.clamp(round.length / LEAST_PER_THREAD, 1, runner.threads());
    Runner spread = threads > 1 ? runner : Runner.SERIAL;
    SentenceLearner[] learners = new SentenceLearner[threads];
    Arrays.setAll(learners, _ -> new SentenceLearner(corpus, settings, inputs, outputs));
    SplittableRandom[] streams = new SplittableRandom[round.length];
    Arrays.setAll(streams, _ -> random.split());
    float firstRate = FIRST_RATE * Math.min(1, MOST_PULL / settings.pull());
    for (long done = 0; done < corpus.sentences(); done += round.length) {
      runner.poll();
      long first = done;
      int count = (int) Math.min(round.length, corpus.sentences() - first);
      float rate = firstRate + (LAST_RATE - firstRate) * first / corpus.sentences();
      AtomicInteger next = new AtomicInteger();
      spread.forEach(
          threads,
          thread -> {
            for (int i; (i = next.getAndIncrement()) < count; ) {
              learners[thread].learn(first + i, streams[i], rate, round[i]);
            }
          });
      spread.forEach(threads, thread -> merge(count, thread, threads));
      runner.advance(count);
    }
  }

  private void initialise(SplittableRandom random) {
    float[] row = new float[settings.dimensions()];
    for (int word = 0; word < corpus.words(); word++) {
      for (int i = 0; i < row.length; i++) {
        row[i] = (2 * random.nextFloat() - 1) / row.length;
      }
      inputs.write(word, row, 0);
    }
  }

  /** Applies the round's changes to one shard of the words. */
  private void merge(int count, int shard, int shards) {
    for (int sentence = 0; sentence < count; sentence++) {
      countChangers(round[sentence], shard, shards, false);
    }
    float[] row = new float[Kernels.pad(settings.dimensions())];
    for (int sentence = 0; sentence < count; sentence++) {
      apply(round[sentence], shard, shards, row);
    }
    for (int sentence = 0; sentence < count; sentence++) {
      countChangers(round[sentence], shard, shards, true);
    }
  }

  /** Words whose counts share a cache line are in one shard. */
  private static boolean inShard(long key, int shard, int shards) {
    return (int) (key >>> 5) % shards == shard;
  }

  private void countChangers(
      SentenceLearner.Changes changes, int shard, int shards, boolean clear) {
    for (int i = 0; i < changes.size; i++) {
      long key = changes.keys[i];
      if (inShard(key, shard, shards)) {
        int sum = clear ? 0 : changers.getAtIndex(ValueLayout.JAVA_SHORT, key) + 1;
        changers.setAtIndex(ValueLayout.JAVA_SHORT, key, (short) sum);
      }
    }
  }

  private void apply(SentenceLearner.Changes changes, int shard, int shards, float[] row) {
    for (int i = 0; i < changes.size; i++) {
      long key = changes.keys[i];
      if (inShard(key, shard, shards)) {
        Embeddings table = key % 2 == 0 ? inputs : outputs;
        int word = (int) (key / 2);
        int copies = changers.getAtIndex(ValueLayout.JAVA_SHORT, key);
        if (copies > 0) {
          Kernels.scale(changes.values, i * row.length, 1f / copies, row, 0, row.length);
          changers.setAtIndex(ValueLayout.JAVA_SHORT, key, (short) -copies);
        } else {
          table.read(word, row, 0);
          RowKernels.addScaled(changes.values, i * row.length, -1f / copies, row, 0, row.length);
        }
        table.write(word, row, 0);
      }
    }
  }
}
