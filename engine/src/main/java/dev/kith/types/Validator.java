package dev.kith.types;

import dev.kith.api.Decision;
import dev.kith.api.SelectionBias;
import dev.kith.api.Validation;
import dev.kith.combine.ArcScores;
import dev.kith.combine.Calibration;
import dev.kith.combine.CalibrationFit;
import dev.kith.combine.Verdict;
import dev.kith.evaluate.Scorecard;
import dev.kith.job.Job;
import dev.kith.labels.Folds;
import dev.kith.labels.StratifiedSample;
import dev.kith.labels.Taxonomy;
import dev.kith.selection.LabelAudit;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Calibrates and scores a method from its held-out scores. A fold is scored under a calibration
 * that was fitted on the other folds, so it has chosen nothing about its own result.
 */
final class Validator {
  private static final int MOST_CASES_CALIBRATED = 20_000;
  private static final int MIN_CALIBRATION_CASES_PER_CHANNEL = 20;

  private final TrainingSet training;
  private final TypeMethod.Fitted fitted;
  private final boolean byRule;
  private final Folds folds;
  private final Taxonomy taxonomy;
  private final int stride;
  private final StratifiedSample calibrationSample;

  Validator(TrainingSet training, TypeMethod.Fitted fitted, boolean byRule) {
    this.byRule = byRule;
    this.training = training;
    this.fitted = fitted;
    folds = training.folds();
    taxonomy = training.index().labels().taxonomy();
    stride = Math.ceilDiv(folds.cases(), MOST_CASES_CALIBRATED);
    int[] cases = IntStream.range(0, folds.cases()).toArray();
    BitSet stridedCases = new BitSet();
    Arrays.stream(cases).filter(c -> c % stride == 0).forEach(stridedCases::set);
    calibrationSample =
        new StratifiedSample(
            stridedCases,
            IntArrays.shuffle(cases, new Random(training.job().seed("calibration sample"))),
            c -> training.index().labels().getChannel(folds.label(c)),
            taxonomy.channels(),
            MIN_CALIBRATION_CASES_PER_CHANNEL);
  }

  /** The calibration of the networks that were trained on all folds. */
  Calibration calibrate() {
    return gather(_ -> true).fit(Folds.COUNT / (Folds.COUNT - 1.0)).withRule(byRule);
  }

  private CalibrationFit gather(IntPredicate cases) {
    CalibrationFit fit =
        new CalibrationFit(taxonomy, Math.max(1, folds.casesPerReporter() / stride));
    int[] sums = new int[taxonomy.classes()];
    float near = training.weightNearLabels();
    for (int c : calibrationSample.getItems()) {
      if (cases.test(c)) {
        float weight = folds.getSamplingWeight(c) * calibrationSample.getWeight(c);
        int first = training.firstClass(2 * c);
        int end = training.endClass(2 * c);
        fit.add(ArcScores.sum(fitted.nearLabels(), c, sums), first, end, weight * near);
        fit.add(ArcScores.sum(fitted.unasked(), c, sums), first, end, weight * (1 - near));
      }
    }
    return fit;
  }

  Validation validate(LabelAudit audit) {
    Verdict[] byFold = new Verdict[Folds.COUNT];
    training
        .job()
        .workers()
        .forEach(
            Folds.COUNT,
            () ->
                fold ->
                    byFold[fold] =
                        new Verdict(
                            taxonomy,
                            gather(c -> folds.fold(c) != fold).fit(1).withRule(byRule),
                            Decision.BALANCED));
    Scorecard near = score(audit, byFold, fitted.nearLabels(), _ -> true);
    Scorecard unasked =
        score(audit, byFold, fitted.unasked(), c -> folds.byReporter() && folds.looksUnasked(c));
    return summarise(near, unasked, training.shareNearLabels(), audit, training.job());
  }

  static Validation summarise(
      Scorecard near, Scorecard unasked, double shareNear, LabelAudit audit, Job job) {
    SelectionBias bias = audit.getSelectionBias();
    double supportedFraction = bias == null ? 1 : 1 - bias.unsupportedFraction();
    long seed = job.seed("interval");
    return new Validation(
        estimate(supportedFraction * shareNear, near, seed),
        unasked.size() == 0 ? null : estimate(supportedFraction * (1 - shareNear), unasked, seed),
        bias,
        audit.getLeakingColumns());
  }

  private Scorecard score(LabelAudit audit, Verdict[] byFold, byte[] scores, IntPredicate cases) {
    Scorecard card = new Scorecard(taxonomy.types());
    int[] sums = new int[taxonomy.classes()];
    for (int c = 0; c < folds.cases(); c++) {
      if (cases.test(c)) {
        Verdict verdict = byFold[folds.fold(c)];
        verdict.decide(ArcScores.sum(scores, c, sums));
        audit.addPrediction(
            card, folds.label(c), folds.reporter(c), verdict, folds.getSamplingWeight(c));
      }
    }
    return card;
  }

  private static Validation.Estimate estimate(double share, Scorecard card, long seed) {
    return new Validation.Estimate(
        share,
        card.scores(),
        card.macroF1Interval(seed),
        card.majorityMacroF1(),
        card.majorityAccuracy());
  }
}
