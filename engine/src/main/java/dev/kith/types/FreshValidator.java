package dev.kith.types;

import dev.kith.api.Decision;
import dev.kith.api.Validation;
import dev.kith.combine.ArcScores;
import dev.kith.combine.Verdict;
import dev.kith.evaluate.Scorecard;
import dev.kith.job.PairArcs;
import dev.kith.labels.Folds;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelIndex;
import dev.kith.labels.Reporters;
import dev.kith.selection.LabelAudit;
import java.util.BitSet;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Validates by training the whole method again without each fold.
 *
 * <p>Held-out scores from one training are not quite independent: a fold's labels shape the
 * features of the other folds' rows. Among many people that washes out. When most labels are at a
 * handful of people, a network can learn their totals and read a held-out label off what is
 * missing.
 */
final class FreshValidator {
  /** Labels that are spread over fewer people than this need fresh validation. */
  static final int FEW_PEOPLE = 60;

  private final Scoring scoring;
  private final KnownLabels labels;
  private final Reporters reporters;
  private final Folds folds;
  private final LabelAudit audit;
  private final Scorecard near;
  private final Scorecard unasked;

  FreshValidator(
      Scoring scoring, KnownLabels labels, Reporters reporters, Folds folds, LabelAudit audit) {
    this.audit = audit;
    this.scoring = scoring;
    this.labels = labels;
    this.reporters = reporters;
    this.folds = folds;
    near = new Scorecard(labels.taxonomy().types());
    unasked = new Scorecard(labels.taxonomy().types());
  }

  Validation validate(Function<KnownLabels, TypeModel> train) {
    for (int fold = 0; fold < Folds.COUNT; fold++) {
      BitSet held = folds.labelsOf(fold);
      if (!held.isEmpty() && held.cardinality() < labels.size()) {
        score(train.apply(labels.where(label -> !held.get(label))), held);
      }
    }
    return Validator.summarise(near, unasked, reporters.shareNearLabels(), audit, scoring.job());
  }

  private void score(TypeModel model, BitSet held) {
    if (!folds.byReporter()) {
      score(model, held::get, held::get, near);
      return;
    }
    BitSet speaking = new BitSet();
    IntStream.range(0, labels.size())
        .filter(label -> !held.get(label))
        .map(reporters::of)
        .forEach(speaking::set);
    IntPredicate silent =
        person -> reporters.find(person) < 0 || !speaking.get(reporters.find(person));
    score(
        model,
        held::get,
        label ->
            held.get(label)
                && silent.test(labels.source(label))
                && silent.test(labels.target(label)),
        unasked);
    // Each half of the fold is near the labels of the other half.
    Random random = new Random(scoring.job().seed("halves"));
    BitSet half = new BitSet();
    held.stream().forEach(label -> half.set(label, random.nextBoolean()));
    IntPredicate otherHalf = label -> held.get(label) && !half.get(label);
    score(model, half::get, half::get, near);
    score(model, otherHalf, otherHalf, near);
  }

  private void score(TypeModel model, IntPredicate hidden, IntPredicate asked, Scorecard card) {
    int[] edges = IntStream.range(0, labels.size()).filter(asked).toArray();
    PairArcs arcs = labels.arcs(scoring.job().graph(), edges);
    byte[] scores = model.score(scoring, new LabelIndex(labels.where(hidden.negate())), arcs);
    Verdict verdict = model.newVerdict(Decision.BALANCED);
    int[] sums = new int[labels.taxonomy().classes()];
    for (int edge = 0; edge < edges.length; edge++) {
      verdict.decide(ArcScores.sum(scores, edge, sums));
      audit.addPrediction(card, edges[edge], reporters.of(edges[edge]), verdict, 1);
    }
  }
}
