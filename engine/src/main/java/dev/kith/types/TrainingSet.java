package dev.kith.types;

import dev.kith.features.Clue;
import dev.kith.features.CommunityMatrices;
import dev.kith.features.Ego;
import dev.kith.job.Job;
import dev.kith.job.PairArcs;
import dev.kith.labels.Folds;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelIndex;
import dev.kith.models.CommCnn;
import dev.kith.models.CrossFit;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;

/**
 * What a method is fitted on. Each case of the {@link Folds} has two <em>rows</em>, one for each of
 * its arcs: {@code 2 * case} and {@code 2 * case + 1}.
 */
final class TrainingSet {
  private final Scoring scoring;
  private final LabelIndex index;
  private final Folds folds;
  private final double shareNearLabels;
  private final List<Float> typeWeights;
  private final PairArcs arcs;
  private final Diagnosis diagnosis = new Diagnosis();

  TrainingSet(Scoring scoring, LabelIndex index, Folds folds, double shareNearLabels) {
    this.scoring = scoring;
    this.index = index;
    this.folds = folds;
    this.shareNearLabels = shareNearLabels;
    typeWeights = weights(index.labels().countsByType());
    KnownLabels labels = index.labels();
    arcs =
        new PairArcs(
            scoring.job().graph(),
            folds.cases(),
            c -> labels.source(folds.label(c)),
            c -> labels.target(folds.label(c)));
  }

  /** The inverse square root of each type's frequency. */
  private static List<Float> weights(int[] counts) {
    double total = Arrays.stream(counts).sum();
    return Arrays.stream(counts)
        .mapToObj(count -> (float) Math.sqrt(total / Math.max(1, count)))
        .toList();
  }

  /** Sees one loaded ego and its rows. */
  interface Visitor {
    void visit(int[] rows);
  }

  /** Loads every ego that has rows, on all threads. Each thread has its own ego and visitor. */
  void forEachEgo(String title, Function<Ego, Visitor> visitors) {
    forEachEgo(title, _ -> true, visitors);
  }

  /** The same, for the egos that {@code wanted} accepts. */
  void forEachEgo(String title, IntPredicate wanted, Function<Ego, Visitor> visitors) {
    forEachPosition(title, position -> wanted.test(arcs.egos().ego(position)), visitors);
  }

  /** The same, for the egos with a row that {@code wanted} accepts. */
  void forEachEgoWith(String title, IntPredicate wanted, Function<Ego, Visitor> visitors) {
    forEachPosition(
        title, position -> Arrays.stream(arcs.rows(position)).anyMatch(wanted), visitors);
  }

  private void forEachPosition(String title, IntPredicate wanted, Function<Ego, Visitor> visitors) {
    job()
        .forEach(
            title,
            arcs.egos(),
            () -> {
              Ego ego = scoring.newEgo();
              Visitor visitor = visitors.apply(ego);
              return position -> {
                if (wanted.test(position)) {
                  ego.load(arcs.egos().ego(position));
                  visitor.visit(arcs.rows(position));
                }
              };
            });
  }

  /** The member of the loaded ego that a row's arc leads to. */
  int member(Ego ego, int row) {
    return ego.network().memberOf(arcs.friend(row));
  }

  Scoring scoring() {
    return scoring;
  }

  Job job() {
    return scoring.job();
  }

  LabelIndex index() {
    return index;
  }

  Folds folds() {
    return folds;
  }

  /** Notes how a fit went. {@code inputs} gives the features of a row, which {@code clues} name. */
  void diagnose(String network, CrossFit.Result fit, Fit.Inputs inputs, List<Clue> clues) {
    diagnosis.addCurve(network, fit);
    diagnosis.addImportance(network, new Shuffling(this, fit, inputs, clues));
  }

  /** The shape of CommCNN with so many rows. */
  CommCnn commCnn(int matrixRows) {
    return CommunityMatrices.architecture(scoring.newEgo(), matrixRows, typeWeights.size());
  }

  Diagnosis diagnosis() {
    return diagnosis;
  }

  int rows() {
    return 2 * folds.cases();
  }

  /** The node at which a row's arc starts. */
  int getEgo(int row) {
    return arcs.friend(row ^ 1);
  }

  int fold(int row) {
    return folds.fold(row / 2);
  }

  int type(int row) {
    return index.labels().type(folds.label(row / 2));
  }

  int firstClass(int row) {
    return index.labels().firstClass(folds.label(row / 2));
  }

  int endClass(int row) {
    return index.labels().endClass(folds.label(row / 2));
  }

  List<Float> typeWeights() {
    return typeWeights;
  }

  double shareNearLabels() {
    return shareNearLabels;
  }

  /**
   * How much edges near labels count against those of people nobody asked. It follows this graph,
   * but the model must serve other labels too, so neither kind is ever ignored.
   */
  float weightNearLabels() {
    return (float) (0.15 + 0.7 * shareNearLabels);
  }
}
