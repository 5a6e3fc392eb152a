package dev.kith.evaluate;

import dev.kith.api.Interval;
import dev.kith.api.Scores;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects predictions beside their labels and scores them. A row takes 16 bytes, and 4 more for
 * each type. Not thread-safe.
 */
public final class Scorecard {
  /** The prediction of a row that was given no type. */
  public static final int UNTYPED = -1;

  private static final int CALIBRATION_BINS = 10;
  private static final double LEAST_PROBABILITY = 1e-7;
  private static final int RESAMPLES = 1000;
  private static final int MOST_BUNDLES = 1000;

  private final List<String> types;
  private final Tally tally;
  private final IntArrayList truths = new IntArrayList();
  private final IntArrayList predictions = new IntArrayList();
  private final IntArrayList groups = new IntArrayList();
  private final FloatArrayList weights = new FloatArrayList();
  private final List<FloatArrayList> probabilitiesByType;
  private int labelCount;

  public Scorecard(List<String> types) {
    this.types = List.copyOf(types);
    this.tally = new Tally(types.size());
    this.probabilitiesByType = types.stream().map(_ -> new FloatArrayList()).toList();
  }

  /**
   * Adds a row whose confidence is the probability of its predicted type.
   *
   * @param predicted a type's number, or {@link #UNTYPED}
   * @param probabilities one for each type, from {@code offset} on
   * @param group any number that rows share when their errors go together, as a reporter's do
   */
  public void add(int truth, int predicted, float[] probabilities, int offset, int group) {
    add(truth, predicted, group);
    addProbabilities(probabilities, offset);
  }

  private void addProbabilities(float[] probabilities, int offset) {
    for (int type = 0; type < types.size(); type++) {
      probabilitiesByType.get(type).add(probabilities[offset + type]);
    }
  }

  /** Adds a row without probabilities, which leaves out the scores that need them. */
  public void add(int truth, int predicted, int group) {
    addRow(truth, predicted, group, 1);
    countLabel();
  }

  /**
   * Adds a row with a relative weight. A label may be split into several rows, after which {@link
   * #countLabel} is called once.
   */
  public void addWeighted(
      int truth, int predicted, float[] probabilities, int group, double weight) {
    addRow(truth, predicted, group, (float) weight);
    addProbabilities(probabilities, 0);
  }

  public void countLabel() {
    labelCount++;
  }

  private void addRow(int truth, int predicted, int group, float weight) {
    tally.add(truth, predicted, weight);
    weights.add(weight);
    truths.add(truth);
    predictions.add(predicted);
    groups.add(group);
  }

  public int size() {
    return truths.size();
  }

  public Scores scores() {
    boolean probable = size() > 0 && probabilitiesByType.getFirst().size() == size();
    List<Scores.Bin> bins = probable ? calibration() : null;
    return new Scores(
        labelCount,
        Math.round(scaleToLabelCount(tally.untyped())),
        tally.accuracy(),
        tally.macroF1(),
        probable ? macroAuc() : null,
        probable ? crossEntropy() : null,
        bins == null ? null : calibrationError(bins),
        bins,
        IntStream.range(0, types.size()).mapToObj(this::scoresOf).toList(),
        confusion());
  }

  /** The macro-F1 of always answering the commonest type. */
  public double majorityMacroF1() {
    return tally.ofMajority().macroF1();
  }

  /** The accuracy of always answering the commonest type. */
  public double majorityAccuracy() {
    return tally.ofMajority().accuracy();
  }

  /**
   * The 95% percentile interval of macro-F1 in a thousand bootstrap resamples of the groups. One
   * group tells nothing about another, so with fewer than two it is 0 to 1.
   */
  public Interval macroF1Interval(long seed) {
    Tally[] bundles = bundles(seed);
    if (bundles.length < 2) {
      return new Interval(0, 1);
    }
    SplittableRandom random = new SplittableRandom(seed);
    double[] resampled = new double[RESAMPLES];
    for (int i = 0; i < RESAMPLES; i++) {
      Tally resample = new Tally(types.size());
      for (int draw = 0; draw < bundles.length; draw++) {
        resample.add(bundles[random.nextInt(bundles.length)]);
      }
      resampled[i] = resample.macroF1();
    }
    Arrays.sort(resampled);
    int tail = RESAMPLES / 40;
    return new Interval(resampled[tail], resampled[RESAMPLES - 1 - tail]);
  }

  /**
   * Deals the groups at random into a bounded number of bundles. Sums of independent groups are
   * independent too, so resampling bundles estimates the same variance at a fixed cost.
   */
  private Tally[] bundles(long seed) {
    int[] distinct = groups.intStream().sorted().distinct().toArray();
    int[] places =
        IntArrays.shuffle(IntStream.range(0, distinct.length).toArray(), new Random(seed));
    Tally[] bundles = new Tally[Math.min(distinct.length, MOST_BUNDLES)];
    Arrays.setAll(bundles, _ -> new Tally(types.size()));
    for (int row = 0; row < size(); row++) {
      int place = places[Arrays.binarySearch(distinct, groups.getInt(row))];
      bundles[place % bundles.length].add(
          truths.getInt(row), predictions.getInt(row), weights.getFloat(row));
    }
    return bundles;
  }

  private Scores.OfType scoresOf(int type) {
    return new Scores.OfType(
        types.get(type),
        tally.precision(type),
        tally.recall(type),
        tally.f1(type),
        tally.support(type) == 0
            ? 0
            : Math.max(1, Math.round(scaleToLabelCount(tally.support(type)))));
  }

  private double scaleToLabelCount(double weight) {
    return weight == 0 ? 0 : weight * (labelCount / tally.getTotalWeight());
  }

  private List<List<Long>> confusion() {
    double[][] cells = new double[types.size()][types.size()];
    for (int row = 0; row < size(); row++) {
      if (predictions.getInt(row) != UNTYPED) {
        cells[truths.getInt(row)][predictions.getInt(row)] += weights.getFloat(row);
      }
    }
    return Arrays.stream(cells)
        .map(counts ->
            Arrays.stream(counts).map(this::scaleToLabelCount).mapToObj(Math::round).toList())
        .toList();
  }

  private @Nullable Double macroAuc() {
    int[] occurring = IntStream.range(0, types.size()).filter(t -> tally.support(t) > 0).toArray();
    return occurring.length < 2
        ? null
        : Arrays.stream(occurring).mapToDouble(this::auc).sum() / occurring.length;
  }

  /** The chance that a row of the type is thought likelier to be of it than another row is. */
  private double auc(int type) {
    return Ranks.computeAuc(
        size(),
        row -> probability(row, type),
        row -> truths.getInt(row) == type,
        weights::getFloat);
  }

  private double crossEntropy() {
    double sum = 0;
    for (int row = 0; row < size(); row++) {
      sum -=
          weights.getFloat(row)
              * StrictMath.log(Math.max(probability(row, truths.getInt(row)), LEAST_PROBABILITY));
    }
    return sum / tally.getTotalWeight();
  }

  private List<Scores.Bin> calibration() {
    double[] rows = new double[CALIBRATION_BINS];
    double[] confidences = new double[CALIBRATION_BINS];
    double[] right = new double[CALIBRATION_BINS];
    for (int row = 0; row < size(); row++) {
      int predicted = predictions.getInt(row);
      if (predicted != UNTYPED) {
        float confidence = probability(row, predicted);
        int bin = Math.clamp((int) (confidence * CALIBRATION_BINS), 0, CALIBRATION_BINS - 1);
        double weight = weights.getFloat(row);
        rows[bin] += weight;
        confidences[bin] += weight * confidence;
        right[bin] += predicted == truths.getInt(row) ? weight : 0;
      }
    }
    return IntStream.range(0, CALIBRATION_BINS)
        .filter(bin -> Math.round(scaleToLabelCount(rows[bin])) > 0)
        .mapToObj(b ->
            new Scores.Bin(
                Math.round(scaleToLabelCount(rows[b])),
                confidences[b] / rows[b],
                right[b] / rows[b]))
        .toList();
  }

  private @Nullable Double calibrationError(List<Scores.Bin> bins) {
    double gaps =
        bins.stream().mapToDouble(b -> b.rows() * Math.abs(b.confidence() - b.accuracy())).sum();
    return bins.isEmpty() ? null : gaps / bins.stream().mapToLong(Scores.Bin::rows).sum();
  }

  private float probability(int row, int type) {
    return probabilitiesByType.get(type).getFloat(row);
  }
}
