package dev.kith.storage.api;

import java.util.List;

/**
 * What was understood of a table of labels.
 *
 * @param labelled edges that have a label
 * @param repeats rows that labelled a pair again
 * @param outvoted pairs labelled in different ways, which took the majority's type
 * @param tied pairs labelled in different ways with no majority, which were left unlabelled
 * @param blank rows without a type
 * @param notEdges rows whose pair is no edge of the store
 * @param notEdgeExamples the first few of those pairs
 * @param excluded rows that name someone on the exclude list
 */
public record LabelSummary(
    TableSummary table,
    int labelled,
    long repeats,
    int outvoted,
    int tied,
    long blank,
    long notEdges,
    List<String> notEdgeExamples,
    long excluded) {

  public LabelSummary {
    notEdgeExamples = List.copyOf(notEdgeExamples);
  }
}
