package dev.kith.selection;

import dev.kith.labels.LabelIndex;
import dev.kith.labels.Reporters;
import dev.kith.storage.Attribute;
import dev.kith.storage.Events;
import dev.kith.storage.Graph;
import it.unimi.dsi.fastutil.doubles.Double2IntOpenHashMap;
import it.unimi.dsi.fastutil.doubles.DoubleOpenHashSet;
import it.unimi.dsi.fastutil.doubles.DoubleSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * Finds target leakage: data that exists only where the labels are, as a join with the survey
 * leaves it. A value is <em>filled</em> unless it is the majority value of the unlabelled group, so
 * that any placeholder is recognised. Thread-safe.
 */
final class LeakDetector {
  /** A p-value of about one in a million. */
  private static final double MIN_LOG_LIKELIHOOD_RATIO = 12;

  /** With fewer unlabelled edges, they may simply be the inactive ones. */
  private static final double MIN_UNLABELLED_FRACTION = 0.05;

  // The frequency of filled values in the labelled group over that in the unlabelled group.
  private static final double MIN_RATIO = 20;
  private static final double MIN_RATIO_IF_PREDICTIVE = 3;

  /** Of all filled values, the fraction in the labelled group. Some labels may be withheld. */
  private static final double MIN_LABELLED_FRACTION = 0.7;

  /** A predictive column has at most this fraction of the majority baseline's errors. */
  private static final double MAX_RELATIVE_ERROR = 0.2;

  private static final double MIN_TOKEN_FREQUENCY = 0.02;
  private static final int MAX_EVENTS_PER_EDGE = 32;
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

  /** Sampled nodes, of which the first {@code labelledCount} are those that the survey reached. */
  private record NodeSample(IntArrayList nodes, int labelledCount, double populationRatio) {}

  private static final class TokenCounts {
    int labelledRowCount;
    int unlabelledRowCount;
    int reporterCount;
    int lastRow = -1;
  }

  private final EdgeSample sample;
  private final List<NodeSample> nodeSamples;

  /** Unlabelled edges per labelled edge, in the whole graph. */
  private final double populationRatio;

  LeakDetector(Graph graph, LabelIndex index, Reporters reporters, EdgeSample sample, long seed) {
    this.sample = sample;
    populationRatio = (double) sample.getUnlabelledEdgeCount() / index.labels().size();
    int[] endpoints =
        IntStream.range(0, sample.getLabelledRowCount())
            .flatMap(row -> IntStream.of(sample.getSource(row), sample.getTarget(row)))
            .distinct()
            .toArray();
    IntArrayList nodes = new IntArrayList();
    int stride = Math.ceilDiv(graph.people(), sample.getRowCount());
    EdgeSample.sampleIndexes(
        graph.people(), stride, new SplittableRandom(seed), node -> nodes.add((int) node));
    nodes.removeIf((int node) -> graph.degree(node) == 0);
    nodeSamples =
        List.of(
            sampleNodes(
                endpoints, nodes, stride, node -> reporters.find(node) >= 0, reporters.count()),
            sampleNodes(endpoints, nodes, stride, node -> index.count(node) > 0, index.slots()));
  }

  private static NodeSample sampleNodes(
      int[] endpoints, IntArrayList nodes, int stride, IntPredicate isReached, int reachedCount) {
    IntArrayList sampled = IntArrayList.toList(Arrays.stream(endpoints).filter(isReached));
    int labelledCount = sampled.size();
    nodes.intStream().filter(isReached.negate()).forEach(sampled::add);
    double otherCount = (double) stride * (sampled.size() - labelledCount);
    return new NodeSample(sampled, labelledCount, otherCount / reachedCount);
  }

  /** Whether a count is filled only on labelled edges, or mostly there and encodes their types. */
  boolean isLeaking(EdgeFeature count) {
    float[] values = sample.extractValues(count);
    int labelledCount = sample.getLabelledRowCount();
    float placeholder = findMajorityCandidate(values, labelledCount);
    DoublePredicate isFilled = value -> value != placeholder;
    Proportions filled = measureProportions(values, labelledCount, isFilled);
    if (hasEnoughUnlabelledEdges() && isExclusive(filled, MIN_RATIO, populationRatio)) {
      return true;
    }
    if (isExclusive(filled, MIN_RATIO_IF_PREDICTIVE, populationRatio)
        && predictsType(values, isFilled)) {
      return true;
    }
    // The join may have covered many more edges than these labels, or used several placeholders.
    DoubleSet labelledValues =
        DoubleOpenHashSet.toSet(IntStream.range(0, labelledCount).mapToDouble(row -> values[row]));
    Proportions shared = measureProportions(values, labelledCount, labelledValues::contains);
    return isEnriched(shared, MIN_RATIO_IF_PREDICTIVE) && predictsType(values, _ -> true);
  }

  /** Whether a count alone gives the type of nearly every labelled edge. */
  boolean encodesType(EdgeFeature count) {
    return predictsType(sample.extractValues(count), _ -> true);
  }

  /** Whether an attribute is filled only for reporters, or only for endpoints of labelled edges. */
  boolean isLeaking(Attribute attribute) {
    return hasEnoughUnlabelledEdges()
        && nodeSamples.stream().anyMatch(nodes -> isLeaking(attribute, nodes));
  }

  private static boolean isLeaking(Attribute attribute, NodeSample sampled) {
    float[] values = new float[sampled.nodes().size()];
    int labelledCount = sampled.labelledCount();
    if (labelledCount == 0 || labelledCount == values.length) {
      return false;
    }
    for (int i = 0; i < values.length; i++) {
      int node = sampled.nodes().getInt(i);
      values[i] =
          switch (attribute) {
            case Attribute.Numeric numeric -> EdgeFeatures.replaceNaN(numeric.value(node));
            case Attribute.Text text -> (float) text.code(node);
          };
    }
    float placeholder = findMajorityCandidate(values, labelledCount);
    Proportions filled = measureProportions(values, labelledCount, value -> value != placeholder);
    return isExclusive(filled, MIN_RATIO, sampled.populationRatio());
  }

  /** Whether some amount or day occurs only on labelled edges, even beside ordinary events. */
  boolean isLeaking(Events events) {
    return !events.isEmpty()
        && hasEnoughUnlabelledEdges()
        && (hasExclusiveToken(events, event -> Double.doubleToLongBits(events.amount(event)))
            || hasExclusiveToken(events, event -> Math.floorDiv(events.time(event), DAY_MILLIS)));
  }

  private boolean hasExclusiveToken(Events events, LongUnaryOperator tokenOfEvent) {
    Long2ObjectOpenHashMap<TokenCounts> countsByToken = new Long2ObjectOpenHashMap<>();
    for (int row = 0; row < sample.getRowCount(); row++) {
      long end = events.first(sample.getArc(row) + 1);
      long start = Math.max(events.first(sample.getArc(row)), end - MAX_EVENTS_PER_EDGE);
      for (long event = start; event < end; event++) {
        long token = tokenOfEvent.applyAsLong(event);
        countRow(countsByToken.computeIfAbsent(token, _ -> new TokenCounts()), row);
      }
    }
    return countsByToken.values().stream().anyMatch(this::isExclusiveToken);
  }

  private void countRow(TokenCounts counts, int row) {
    if (counts.lastRow == row) {
      return;
    }
    if (row >= sample.getLabelledRowCount()) {
      counts.unlabelledRowCount++;
    } else {
      counts.labelledRowCount++;
      if (counts.lastRow < 0 || sample.getReporter(counts.lastRow) != sample.getReporter(row)) {
        counts.reporterCount++;
      }
    }
    counts.lastRow = row;
  }

  /** Each reporter counts once, because one node's habit is no evidence of a leak. */
  private boolean isExclusiveToken(TokenCounts counts) {
    double labelledCount = sample.getLabelledRowCount();
    double unlabelledCount = sample.getUnlabelledRowCount();
    if (counts.labelledRowCount < MIN_TOKEN_FREQUENCY * labelledCount) {
      return false;
    }
    Proportions present =
        new Proportions(
                counts.labelledRowCount / labelledCount,
                labelledCount,
                counts.unlabelledRowCount / unlabelledCount,
                unlabelledCount)
            .scaleSampleSizes((double) counts.reporterCount / counts.labelledRowCount);
    return isExclusive(present, MIN_RATIO, populationRatio);
  }

  private boolean hasEnoughUnlabelledEdges() {
    return populationRatio / (1 + populationRatio) >= MIN_UNLABELLED_FRACTION;
  }

  private static boolean isEnriched(Proportions filled, double minRatio) {
    return filled.labelled() >= minRatio * filled.unlabelled()
        && filled.computeLogLikelihoodRatio() >= MIN_LOG_LIKELIHOOD_RATIO;
  }

  /** A survey of active nodes is enriched too, but most active nodes lie outside it. */
  private static boolean isExclusive(Proportions filled, double minRatio, double populationRatio) {
    double filledTotal = filled.labelled() + populationRatio * filled.unlabelled();
    return filled.labelled() >= MIN_LABELLED_FRACTION * filledTotal && isEnriched(filled, minRatio);
  }

  /** The Boyer-Moore vote: the majority value from {@code start} on, if there is one. */
  private static float findMajorityCandidate(float[] values, int start) {
    float candidate = 0;
    for (int i = start, lead = 0; i < values.length; i++) {
      candidate = lead == 0 ? values[i] : candidate;
      lead += values[i] == candidate ? 1 : -1;
    }
    return candidate;
  }

  private static Proportions measureProportions(
      float[] values, int labelledCount, DoublePredicate predicate) {
    double[] matchCounts = new double[2];
    for (int i = 0; i < values.length; i++) {
      matchCounts[i < labelledCount ? 0 : 1] += predicate.test(values[i]) ? 1 : 0;
    }
    int unlabelledCount = values.length - labelledCount;
    return new Proportions(
        matchCounts[0] / labelledCount,
        labelledCount,
        matchCounts[1] / unlabelledCount,
        unlabelledCount);
  }

  /** Whether a lookup from each included value to its commonest type makes few errors. */
  private boolean predictsType(float[] values, DoublePredicate isIncluded) {
    Long2IntOpenHashMap jointCounts = new Long2IntOpenHashMap();
    Double2IntOpenHashMap maxCountByValue = new Double2IntOpenHashMap();
    int includedCount = 0;
    for (int row = 0; row < sample.getLabelledRowCount(); row++) {
      if (isIncluded.test(values[row])) {
        long key = (long) Float.floatToIntBits(values[row]) << Integer.SIZE | sample.getType(row);
        maxCountByValue.mergeInt(values[row], jointCounts.addTo(key, 1) + 1, Math::max);
        includedCount++;
      }
    }
    // The first row of a value is always classified correctly, so it is not counted.
    int testedCount = includedCount - maxCountByValue.size();
    int errorCount = includedCount - maxCountByValue.values().intStream().sum();
    double majorityCount = Arrays.stream(sample.getLabels().countsByType()).max().orElseThrow();
    double baselineError = 1 - majorityCount / sample.getLabels().size();
    return 2 * testedCount > includedCount
        && errorCount < MAX_RELATIVE_ERROR * baselineError * testedCount;
  }
}
