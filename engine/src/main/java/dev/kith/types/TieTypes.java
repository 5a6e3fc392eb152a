package dev.kith.types;

import dev.kith.combine.Verdict;
import dev.kith.job.ArcColumn;
import dev.kith.labels.LabelIndex;
import dev.kith.storage.Graph;
import java.util.Arrays;

/** The predictions for single ties, at a cost that hardly goes by degree. A worker owns it. */
public final class TieTypes {
  private final Graph graph;
  private final ArcColumn scores;
  private final LabelIndex labels;
  private final Verdict verdict;
  private final int[] sums;

  TieTypes(Graph graph, ArcColumn scores, LabelIndex labels, Verdict verdict) {
    this.graph = graph;
    this.scores = scores;
    this.labels = labels;
    this.verdict = verdict;
    sums = new int[scores.bytesPerArc()];
  }

  /** Writes one for each of {@link Basis#types}. The two people must be tied. */
  public void probabilities(int person, int friend, float[] into) {
    Arrays.fill(into, 0);
    int label = labels.find(labels.slot(person), friend);
    if (label != LabelIndex.ABSENT) {
      into[labels.labels().type(label)] = 1;
      return;
    }
    long there = graph.findArc(person, friend);
    long back = graph.findArc(friend, person);
    for (int c = 0; c < sums.length; c++) {
      sums[c] = scores.unsignedByte(there, c) + scores.unsignedByte(back, c);
    }
    verdict.decide(sums);
    System.arraycopy(verdict.probabilities(), 0, into, 0, verdict.probabilities().length);
  }
}
