package dev.kith.selection;

import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelIndex;
import dev.kith.labels.Reporters;
import dev.kith.storage.Graph;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Detects surveys in which each reporter names one type, as in "list your colleagues". A reporter's
 * other labels then reveal a held-out one, and say nothing of the reporter's unlabelled edges.
 *
 * <p>It compares the Gini impurity of the labels that a node reported with that of the labels that
 * others reported about a node. In a random survey both are samples of one node's edges. Nodes are
 * stratified by degree, because a hub's edges can be more mixed than a reporter's for good reason.
 */
final class ReporterPurityDetector {
  private static final double MAX_IMPURITY_RATIO = 0.4;
  private static final double MIN_Z_SCORE = 4;

  /** Reporters who label more of their edges than this cannot have selected by type. */
  private static final double MAX_LABELLED_FRACTION = 0.8;

  /** The sum and the count of the impurities of some nodes. */
  private static final class Mean {
    double sum;
    int count;

    double getValue() {
      return sum / count;
    }
  }

  private record Stratum(Mean reported, Mean received) {}

  private final Graph graph;
  private final LabelIndex index;
  private final KnownLabels labels;
  private final Reporters reporters;
  private final int[] typeCounts;

  /** By the number of bits in the degree. */
  private final Stratum[] strata =
      Stream.generate(() -> new Stratum(new Mean(), new Mean()))
          .limit(Integer.SIZE)
          .toArray(Stratum[]::new);

  ReporterPurityDetector(Graph graph, LabelIndex index, Reporters reporters) {
    this.graph = graph;
    this.index = index;
    this.reporters = reporters;
    labels = index.labels();
    typeCounts = new int[labels.taxonomy().types().size()];
  }

  boolean detect() {
    long labelledArcCount = 0;
    long arcCount = 0;
    for (int slot = 0; slot < index.slots(); slot++) {
      int node = getNode(slot);
      int reporter = reporters.find(node);
      Stratum stratum = strata[Integer.SIZE - Integer.numberOfLeadingZeros(graph.degree(node))];
      addImpurity(slot, reporter, /* reported= */ false, stratum.received());
      if (reporter >= 0) {
        addImpurity(slot, reporter, /* reported= */ true, stratum.reported());
        labelledArcCount += index.count(node);
        arcCount += graph.degree(node);
      }
    }
    return labelledArcCount < MAX_LABELLED_FRACTION * arcCount && areReportedLabelsPurer();
  }

  private int getNode(int slot) {
    int link = index.firstLink(slot);
    int label = index.label(link);
    return labels.source(label) == index.partner(link)
        ? labels.target(label)
        : labels.source(label);
  }

  /** Adds the probability that two of the node's labels differ in type, if it has two. */
  private void addImpurity(int slot, int reporter, boolean reported, Mean mean) {
    int labelCount = 0;
    long equalPairCount = 0;
    if (index.firstLink(slot + 1) - index.firstLink(slot) < 2) {
      return;
    }
    Arrays.fill(typeCounts, 0);
    for (int link = index.firstLink(slot); link < index.firstLink(slot + 1); link++) {
      int label = index.label(link);
      if ((reporters.of(label) == reporter) == reported) {
        equalPairCount += typeCounts[labels.type(label)]++;
        labelCount++;
      }
    }
    if (labelCount >= 2) {
      mean.sum += 1 - equalPairCount / (labelCount * (labelCount - 1.0) / 2);
      mean.count++;
    }
  }

  /** The Cochran-Mantel-Haenszel test. An impurity varies at most as a proportion does. */
  private boolean areReportedLabelsPurer() {
    double reported = 0;
    double received = 0;
    double variance = 0;
    for (Stratum stratum : strata) {
      double nodeCount = (double) stratum.reported().count + stratum.received().count;
      if (stratum.reported().count > 0 && stratum.received().count > 0) {
        double weight = stratum.reported().count / nodeCount * stratum.received().count;
        double pooled = (stratum.reported().sum + stratum.received().sum) / nodeCount;
        reported += weight * stratum.reported().getValue();
        received += weight * stratum.received().getValue();
        variance += weight * pooled * (1 - pooled);
      }
    }
    return reported < MAX_IMPURITY_RATIO * received
        && received - reported > MIN_Z_SCORE * Math.sqrt(variance);
  }
}
