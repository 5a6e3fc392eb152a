package dev.kith.labels;

import dev.kith.storage.Graph;
import java.util.Arrays;

/**
 * Who gave each label. Where the table does not say, it is the end with the larger share of its
 * ties labelled: in a survey, a few people label nearly all of theirs.
 */
public final class Reporters {
  private static final int ARCS_SAMPLED = 50_000;

  private final LabelIndex index;
  private final Graph graph;
  private final int[] people;
  private final int[] ofLabel;

  public Reporters(LabelIndex index, Graph graph) {
    this.index = index;
    this.graph = graph;
    ofLabel = new int[index.labels().size()];
    Arrays.setAll(ofLabel, this::infer);
    int[] sorted = ofLabel.clone();
    Arrays.sort(sorted);
    int distinct = 0;
    for (int person : sorted) {
      if (distinct == 0 || sorted[distinct - 1] != person) {
        sorted[distinct++] = person;
      }
    }
    people = Arrays.copyOf(sorted, distinct);
    Arrays.setAll(ofLabel, label -> find(ofLabel[label]));
  }

  private int infer(int label) {
    KnownLabels labels = index.labels();
    if (labels.statedReporter(label) >= 0) {
      return labels.statedReporter(label);
    }
    int a = labels.source(label);
    int b = labels.target(label);
    long lead = (long) index.count(a) * graph.degree(b) - (long) index.count(b) * graph.degree(a);
    return lead > 0 || (lead == 0 && index.count(a) >= index.count(b)) ? a : b;
  }

  public int count() {
    return people.length;
  }

  /** A label's reporter, from 0 to {@link #count}. */
  public int of(int label) {
    return ofLabel[label];
  }

  /** The number of the reporter who is this person, or a negative number. */
  public int find(int person) {
    return Arrays.binarySearch(people, person);
  }

  /**
   * The share of unlabelled edges that have a reporter at an end, from evenly spaced arcs. With
   * every edge labelled nothing tells, and it is a half.
   */
  public double shareNearLabels() {
    int unlabelled = 0;
    int near = 0;
    int person = 0;
    long stride = Math.ceilDiv(graph.arcs(), ARCS_SAMPLED);
    for (long arc = 0; arc < graph.arcs(); arc += stride) {
      while (graph.firstArc(person + 1) <= arc) {
        person++;
      }
      int friend = graph.target(arc);
      if (index.find(index.slot(person), friend) == LabelIndex.ABSENT) {
        unlabelled++;
        near += find(person) >= 0 || find(friend) >= 0 ? 1 : 0;
      }
    }
    return unlabelled == 0 ? 0.5 : (double) near / unlabelled;
  }
}
