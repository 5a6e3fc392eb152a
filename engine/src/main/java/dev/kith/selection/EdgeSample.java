package dev.kith.selection;

import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelIndex;
import dev.kith.labels.Reporters;
import dev.kith.storage.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * Uniform samples of the labelled and of the unlabelled edges, one <em>row</em> each. The labelled
 * rows come first, sorted by reporter. A row's arc starts at its lower node.
 */
final class EdgeSample {
  private static final int BALANCED_ROWS_PER_GROUP = 512;

  private final KnownLabels labels;
  private final Reporters reporters;
  private final int[] labelOfRow;
  private final double labelSamplingRate;
  private final long unlabelledEdgeCount;
  private final IntArrayList sources = new IntArrayList();
  private final IntArrayList targets = new IntArrayList();
  private final LongArrayList arcs = new LongArrayList();

  /** Each group gets about {@code maxRowCount} rows at most. */
  EdgeSample(Graph graph, LabelIndex index, Reporters reporters, int maxRowCount, long seed) {
    this.reporters = reporters;
    labels = index.labels();
    unlabelledEdgeCount = graph.arcs() / 2 - labels.size();
    SplittableRandom random = new SplittableRandom(seed);
    IntArrayList sampledLabels = new IntArrayList();
    sampleIndexes(
        labels.size(),
        Math.ceilDiv(labels.size(), maxRowCount),
        random,
        label -> sampledLabels.add((int) label));
    labelOfRow = sampledLabels.toIntArray();
    labelSamplingRate = (double) labelOfRow.length / labels.size();
    IntArrays.stableSort(labelOfRow, (a, b) -> Integer.compare(reporters.of(a), reporters.of(b)));
    for (int label : labelOfRow) {
      int source = labels.source(label);
      addRow(source, labels.target(label), graph.findArc(source, labels.target(label)));
    }
    sampleIndexes(
        unlabelledEdgeCount == 0 ? 0 : graph.arcs(),
        Math.ceilDiv(unlabelledEdgeCount, maxRowCount),
        random,
        arc -> {
          int source = graph.source(arc);
          int target = graph.target(arc);
          if (source < target && index.find(index.slot(source), target) == LabelIndex.ABSENT) {
            addRow(source, target, arc);
          }
        });
  }

  private EdgeSample(EdgeSample parent, int[] rows) {
    labels = parent.labels;
    reporters = parent.reporters;
    labelOfRow =
        Arrays.stream(rows)
            .filter(row -> row < parent.getLabelledRowCount())
            .map(parent::getLabel)
            .toArray();
    Arrays.stream(rows)
        .forEach(row -> addRow(parent.getSource(row), parent.getTarget(row), parent.getArc(row)));
    labelSamplingRate = parent.labelSamplingRate;
    unlabelledEdgeCount =
        parent.unlabelledEdgeCount * getUnlabelledRowCount() / parent.getUnlabelledRowCount();
  }

  /** A sample of the edges that {@code predicate} accepts, with new row indexes. */
  EdgeSample filterRows(IntPredicate predicate) {
    return new EdgeSample(this, IntStream.range(0, getRowCount()).filter(predicate).toArray());
  }

  /** Visits one random index below {@code count} in each interval of {@code stride} indexes. */
  static void sampleIndexes(
      long count, long stride, SplittableRandom random, LongConsumer visitor) {
    for (long start = 0; start < count; start += stride) {
      long index = start + random.nextLong(stride);
      if (index < count) {
        visitor.accept(index);
      }
    }
  }

  private void addRow(int source, int target, long arc) {
    sources.add(source);
    targets.add(target);
    arcs.add(arc);
  }

  KnownLabels getLabels() {
    return labels;
  }

  double getLabelSamplingRate() {
    return labelSamplingRate;
  }

  int getRowCount() {
    return arcs.size();
  }

  int getLabelledRowCount() {
    return labelOfRow.length;
  }

  int getUnlabelledRowCount() {
    return getRowCount() - labelOfRow.length;
  }

  /** In the whole graph. */
  long getUnlabelledEdgeCount() {
    return unlabelledEdgeCount;
  }

  int getSource(int row) {
    return sources.getInt(row);
  }

  int getTarget(int row) {
    return targets.getInt(row);
  }

  long getArc(int row) {
    return arcs.getLong(row);
  }

  int getLabel(int labelledRow) {
    return labelOfRow[labelledRow];
  }

  int getType(int labelledRow) {
    return labels.type(labelOfRow[labelledRow]);
  }

  int getReporter(int labelledRow) {
    return reporters.of(labelOfRow[labelledRow]);
  }

  /** The first row of each reporter, followed by the labelled row count. */
  int[] findReporterOffsets() {
    return IntStream.rangeClosed(0, labelOfRow.length)
        .filter(
            row -> row == 0 || row == labelOfRow.length || getReporter(row) != getReporter(row - 1))
        .toArray();
  }

  /** A few evenly spaced rows, equally many from each group. Neither group may be empty. */
  int[] selectBalancedRows() {
    int[] rows = new int[2 * BALANCED_ROWS_PER_GROUP];
    Arrays.setAll(
        rows,
        i ->
            i % 2 == 0
                ? i / 2 * getLabelledRowCount() / BALANCED_ROWS_PER_GROUP
                : labelOfRow.length + i / 2 * getUnlabelledRowCount() / BALANCED_ROWS_PER_GROUP);
    return rows;
  }

  float[] extractValues(EdgeFeature feature) {
    float[] values = new float[getRowCount()];
    for (int row = 0; row < values.length; row++) {
      values[row] = feature.extractor().extract(getSource(row), getTarget(row), getArc(row));
    }
    return values;
  }
}
