package dev.kith.types;

import dev.kith.baselines.Signatures;
import dev.kith.baselines.SimilarVotes;
import dev.kith.features.Columns;
import dev.kith.features.Ego;
import dev.kith.features.FeatureGroup;
import dev.kith.labels.Folds;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelView;
import dev.kith.models.CrossFit;
import dev.kith.storage.api.UsageException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;

/**
 * ProbWP: labelled ties between people like a tie's two ends vote, and a regression weighs the
 * votes.
 */
record ProbWp(int types) implements TypeMethod {
  /** Signatures take about 500 bytes of heap a label, and training makes them for every mask. */
  private static final int MOST_LABELS = 1_000_000;

  @Override
  public boolean usesLabels() {
    return true;
  }

  @Override
  public int floatsPerCase(Ego ego) {
    return 8 * types;
  }

  @Override
  public boolean readsFarLabels() {
    return true;
  }

  @Override
  public void check(Columns columns, KnownLabels labels) {
    if (labels.size() > MOST_LABELS) {
      throw new UsageException(
          String.format(
              Locale.ROOT,
              "The method probwp takes at most %,d labels, and there are %,d.",
              MOST_LABELS,
              labels.size()));
    }
  }

  @Override
  public Fitted fit(TrainingSet training) {
    Folds folds = training.folds();
    HalfRows near = new HalfRows(training.rows(), 2 * types);
    HalfRows unasked = new HalfRows(training.rows(), 2 * types);
    for (int mask = 0; mask < folds.masks(); mask++) {
      int behind = mask;
      Signatures signatures = new Signatures(folds.behind(mask));
      count(training, signatures, near, row -> folds.ownMask(row / 2) == behind);
      count(training, signatures, unasked, row -> folds.reporterMask(row / 2) == behind);
    }
    FeatureGroup unloaded =
        new SimilarVotes(training.scoring().newEgo(), new Signatures(folds.behind(0)), types);
    CrossFit.Result regression = Regression.fit(training, unloaded.clues(), near, unasked);
    return new Fitted(
        Map.of(Regression.NETWORK, regression.whole()),
        HeldOut.scores(training, regression, near::copy),
        HeldOut.scores(training, regression, unasked::copy));
  }

  private void count(
      TrainingSet training, Signatures signatures, HalfRows table, IntPredicate wanted) {
    training.forEachEgoWith(
        "Counting votes of similar people",
        wanted,
        ego -> {
          FeatureGroup votes = new SimilarVotes(ego, signatures, types);
          HalfRows.Keeper keeper = table.keeper(votes);
          return rows -> {
            votes.prepare();
            Arrays.stream(rows)
                .filter(wanted)
                .forEach(row -> keeper.keep(training.member(ego, row), row));
          };
        });
  }

  @Override
  public <T> T apply(
      Scoring scoring, TypeModel model, LabelView labels, Function<Scoring.Stage, T> use) {
    check(scoring.columns(), labels.index().labels());
    Signatures signatures = new Signatures(labels);
    return use.apply(
        new Scoring.Stage(
            TypeModel.network(model.networks(), Regression.NETWORK),
            ego -> new SimilarVotes(ego, signatures, types)));
  }
}
