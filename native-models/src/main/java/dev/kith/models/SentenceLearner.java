package dev.kith.models;

import dev.kith.models.kernel.Gather;
import dev.kith.models.kernel.Kernels;
import dev.kith.models.kernel.MatMul;
import dev.kith.models.kernel.RowKernels;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * One thread's part in {@link SkipGram}: it learns from a sentence on a copy of its rows.
 *
 * <p>A block of consecutive words shares its neighbours and its negative samples (Ji et al., 2016),
 * which turns the many inner products of word2vec into three small matrix multiplies. Pairs are
 * weighted by how often word2vec would draw them, so the expected gradient is the same.
 */
final class SentenceLearner {
  private static final int BLOCK = Kernels.BLOCK;

  /** The rows that one sentence touched, as it left them. */
  static final class Changes {
    /** Twice the word for an input row, and one more for an output row. */
    final long[] keys;

    final float[] values;
    int size;

    Changes(int rows, int width) {
      keys = new long[rows];
      values = new float[rows * width];
    }
  }

  private final Corpus corpus;
  private final SkipGram.Settings settings;
  private final Embeddings inputs;
  private final Embeddings outputs;
  private final int width;
  private final int noise;
  private final MatMul matMul = MatMul.create();

  // The sentence: its words, and the slot of each of its rows in the copy.
  private final int[] words;
  private final int[] inputSlots;
  private final int[] outputSlots;
  private final int[] noiseSlots;
  private final int[] slotsByHash;
  private final int[] uses;
  private float[] copy = {};

  // The block: its words are the centres, and their neighbours and the noise are the targets.
  private final int[] targetSlots;
  private final float[] centres;
  private final float[] transposed;
  private final float[] targets;
  private final float[] errors;
  private final float[] steps;
  private final Gather targetRows;
  private final Gather errorRows;

  /** The weight of a pair by the distance from target to centre, which is 0 in the middle. */
  private final float[] nearness;

  private final float[] noiseWeights = new float[BLOCK];

  SentenceLearner(
      Corpus corpus, SkipGram.Settings settings, Embeddings inputs, Embeddings outputs) {
    this.corpus = corpus;
    this.settings = settings;
    this.inputs = inputs;
    this.outputs = outputs;
    width = Kernels.pad(settings.dimensions());
    noise = settings.noise();
    int longest = corpus.longest();
    int rows = mostRows(longest, settings);
    words = new int[longest];
    inputSlots = new int[longest];
    outputSlots = new int[longest];
    noiseSlots = new int[rows - 2 * longest];
    slotsByHash = new int[4 * Integer.highestOneBit(rows)];
    uses = new int[rows];
    int window = settings.window();
    targetSlots = new int[BLOCK + 2 * window + noise];
    centres = new float[BLOCK * width];
    transposed = new float[width * BLOCK];
    targets = new float[targetSlots.length * width];
    errors = new float[targetSlots.length * BLOCK];
    steps = new float[targets.length];
    targetRows = new Gather(targetSlots.length, Gather.strided(settings.dimensions(), 1));
    errorRows = new Gather(targetSlots.length, Gather.strided(BLOCK, 1));
    nearness = new float[2 * (window + BLOCK) + 1];
    for (int distance = 1; distance <= window; distance++) {
      float weight = (window - distance + 1f) / window;
      nearness[window + BLOCK - distance] = weight;
      nearness[window + BLOCK + distance] = weight;
    }
  }

  /** The most rows that a sentence touches. */
  static int mostRows(int longest, SkipGram.Settings settings) {
    return 2 * longest + Math.ceilDiv(longest, BLOCK) * settings.noise();
  }

  void learn(long sentence, SplittableRandom random, float rate, Changes changes) {
    changes.size = 0;
    int length = corpus.sentence(sentence, random, words);
    if (length < 2) {
      return;
    }
    copy = changes.values;
    Arrays.fill(slotsByHash, -1);
    for (int i = 0; i < length; i++) {
      inputSlots[i] = slot(2L * words[i], changes);
      outputSlots[i] = slot(2L * words[i] + 1, changes);
    }
    for (int i = 0; i < Math.ceilDiv(length, BLOCK) * noise; i++) {
      noiseSlots[i] = slot(2L * corpus.noise(random) + 1, changes);
    }
    // A loop of its own, so that the cache misses of different rows overlap.
    for (int slot = 0; slot < changes.size; slot++) {
      long key = changes.keys[slot];
      (key % 2 == 0 ? inputs : outputs).read((int) (key / 2), copy, slot * width);
    }
    for (int first = 0; first < length; first += BLOCK) {
      learnBlock(first, Math.min(BLOCK, length - first), length, rate);
    }
  }

  private int slot(long key, Changes changes) {
    int mask = slotsByHash.length - 1;
    int at = (int) ((key * 0x9e3779b97f4a7c15L) >>> 40) & mask;
    while (slotsByHash[at] >= 0 && changes.keys[slotsByHash[at]] != key) {
      at = (at + 1) & mask;
    }
    if (slotsByHash[at] < 0) {
      slotsByHash[at] = changes.size;
      changes.keys[changes.size++] = key;
    }
    return slotsByHash[at];
  }

  private void learnBlock(int first, int count, int length, float rate) {
    int from = Math.max(0, first - settings.window());
    int near = Math.min(length, first + count + settings.window()) - from;
    int all = near + noise;
    System.arraycopy(outputSlots, from, targetSlots, 0, near);
    System.arraycopy(noiseSlots, first / BLOCK * noise, targetSlots, near, noise);
    gather(targetSlots, 0, all, targets);
    gather(inputSlots, first, count, centres);
    transposeCentres(count);

    matMul.product(targetRows.over(targets, 0, width, all), transposed, BLOCK, errors);
    RowKernels.sigmoid(errors, 0, all * BLOCK);
    weighErrors(first - from, count, near, rate);

    matMul.product(errorRows.over(errors, 0, BLOCK, all), centres, width, steps);
    takeSteps(targetSlots, 0, all);
    matMul.transposedProduct(errorRows, targets, width, steps, 0);
    takeSteps(inputSlots, first, count);
  }

  private void gather(int[] slots, int from, int count, float[] into) {
    for (int i = 0; i < count; i++) {
      System.arraycopy(copy, slots[from + i] * width, into, i * width, width);
    }
  }

  private void transposeCentres(int count) {
    for (int centre = 0; centre < count; centre++) {
      for (int i = 0; i < width; i++) {
        transposed[i * BLOCK + centre] = centres[centre * width + i];
      }
    }
  }

  /** Turns each pair's probability into its step. Columns past the last centre become zero. */
  private void weighErrors(int firstCentre, int count, int near, float rate) {
    Arrays.fill(noiseWeights, 0);
    for (int target = 0; target < near; target++) {
      int at = target * BLOCK;
      int distance = nearness.length / 2 + firstCentre - target;
      for (int centre = 0; centre < count; centre++) {
        errors[at + centre] = rate * nearness[distance + centre] * (1 - errors[at + centre]);
      }
      Arrays.fill(errors, at + count, at + BLOCK, 0);
      Kernels.add(nearness, distance, noiseWeights, 0, count);
    }
    Kernels.scale(noiseWeights, 0, -rate * settings.negatives() / noise, noiseWeights, 0, BLOCK);
    for (int at = near * BLOCK; at < (near + noise) * BLOCK; at += BLOCK) {
      RowKernels.multiply(errors, at, noiseWeights, 0, errors, at, BLOCK);
    }
  }

  /** A row that the block holds several times takes the mean of its steps. */
  private void takeSteps(int[] slots, int from, int count) {
    for (int i = from; i < from + count; i++) {
      uses[slots[i]]++;
    }
    for (int i = 0; i < count; i++) {
      int slot = slots[from + i];
      RowKernels.addScaled(steps, i * width, 1f / uses[slot], copy, slot * width, width);
    }
    for (int i = from; i < from + count; i++) {
      uses[slots[i]] = 0;
    }
  }
}
