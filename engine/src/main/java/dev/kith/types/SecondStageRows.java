package dev.kith.types;

import dev.kith.features.Clue;
import dev.kith.features.Ego;
import dev.kith.features.FeatureGroup;
import dev.kith.features.Joined;
import dev.kith.features.NearbyLabels;
import dev.kith.job.ArcColumn;
import dev.kith.labels.Folds;
import dev.kith.labels.LabelView;
import java.util.Arrays;
import java.util.List;

/** The second stage's training rows, each with its votes counted behind both of its masks. */
final class SecondStageRows {
  /** Which labels a row's votes cannot see. */
  enum Hidden {
    OWN,
    REPORTERS,
    ALL
  }

  private final TrainingSet training;
  private final KithFeatures features;
  private final LabelView[] masks;
  private final HalfRows beliefs;
  private final HalfRows votes;
  private final List<Clue> clues;

  SecondStageRows(TrainingSet training, KithFeatures features, ArcColumn believed) {
    this.training = training;
    this.features = features;
    LabelView[] views = new LabelView[training.folds().masks()];
    training
        .job()
        .workers()
        .forEach(views.length, () -> mask -> views[mask] = training.folds().behind(mask));
    masks = views;
    Ego unloaded = training.scoring().newEgo();
    FeatureGroup beliefGroup = features.beliefs(unloaded, believed);
    FeatureGroup voteGroup = features.votes(unloaded, new NearbyLabels(unloaded, masks[0]));
    beliefs = new HalfRows(training.rows(), beliefGroup.width());
    votes = new HalfRows(2 * training.rows(), voteGroup.width());
    clues = new Joined(List.of(beliefGroup, voteGroup)).clues();
    training.forEachEgo("Counting votes on labelled edges", ego -> gatherer(ego, believed));
  }

  private TrainingSet.Visitor gatherer(Ego ego, ArcColumn believed) {
    FeatureGroup beliefGroup = features.beliefs(ego, believed);
    HalfRows.Keeper beliefKeeper = beliefs.keeper(beliefGroup);
    NearbyLabels nearby = new NearbyLabels(ego, masks[0]);
    FeatureGroup voteGroup = features.votes(ego, nearby);
    HalfRows.Keeper voteKeeper = votes.keeper(voteGroup);
    return rows -> {
      beliefGroup.prepare();
      for (int row : rows) {
        beliefKeeper.keep(training.member(ego, row), row);
      }
      int counted = -1;
      for (long entry : byMask(rows)) {
        int mask = (int) (entry >>> Integer.SIZE);
        if (mask != counted) {
          nearby.look(masks[mask]);
          voteGroup.prepare();
          counted = mask;
        }
        voteKeeper.keep(training.member(ego, (int) entry / 2), (int) entry);
      }
    };
  }

  /** Both vote rows of each row, behind the numbers of their masks and sorted by them. */
  private long[] byMask(int[] rows) {
    Folds folds = training.folds();
    long[] entries = new long[2 * rows.length];
    for (int i = 0; i < rows.length; i++) {
      entries[2 * i] =
          (long) folds.ownMask(rows[i] / 2) << Integer.SIZE | voteRow(rows[i], Hidden.OWN);
      entries[2 * i + 1] =
          (long) folds.reporterMask(rows[i] / 2) << Integer.SIZE
              | voteRow(rows[i], Hidden.REPORTERS);
    }
    Arrays.sort(entries);
    return entries;
  }

  private static int voteRow(int row, Hidden hidden) {
    return 2 * row + (hidden == Hidden.OWN ? 0 : 1);
  }

  List<Clue> clues() {
    return clues;
  }

  int width() {
    return beliefs.width() + votes.width();
  }

  void copy(int row, Hidden hidden, float[] into, int offset) {
    beliefs.copy(row, into, offset);
    if (hidden == Hidden.ALL) {
      Arrays.fill(into, offset + beliefs.width(), offset + width(), 0);
    } else {
      votes.copy(voteRow(row, hidden), into, offset + beliefs.width());
    }
  }
}
