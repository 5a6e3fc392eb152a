package dev.kith.combine;

import static dev.kith.labels.Taxonomy.NONE;

import dev.kith.api.Decision;
import dev.kith.labels.Taxonomy;
import java.util.Collections;

/** Decides one edge after another from their scores. A worker owns it. */
public final class Verdict {
  private final Taxonomy taxonomy;
  private final float[] odds;
  private final float[] priors;
  private final Preference[] preferences;
  private final float[] byClass;
  private final float[] byType;
  private final boolean byRule;
  private int type;
  private boolean abstains;

  public Verdict(Taxonomy taxonomy, Calibration calibration, Decision decision) {
    this.taxonomy = taxonomy;
    byRule = calibration.byRule();
    odds = calibration.odds();
    priors = calibration.priors();
    byClass = new float[taxonomy.classes()];
    byType = new float[taxonomy.types().size()];
    preferences =
        (decision == Decision.BALANCED
                ? calibration.preferences()
                : Collections.nCopies(byType.length, Preference.NEUTRAL))
            .toArray(Preference[]::new);
  }

  /** Takes the sums of the two arcs' {@link ArcScores}. */
  public void decide(int[] scores) {
    float total = 0;
    for (int c = 0; c < byClass.length; c++) {
      byClass[c] = odds[scores[c]] * priors[c];
      total += byClass[c];
    }
    for (int c = 0; c < byClass.length; c++) {
      byClass[c] /= total;
    }
    taxonomy.sumByType(byClass, 0, byType);
    type = byRule ? bestScored(scores) : Preference.choose(preferences, byType, 0);
  }

  private int bestScored(int[] scores) {
    int best = 0;
    abstains = false;
    for (int other = 1; other < byType.length; other++) {
      int lead = scores[taxonomy.firstClass(best, NONE)] - scores[taxonomy.firstClass(other, NONE)];
      abstains = lead == 0 || (abstains && lead < 0);
      best = lead > 0 ? other : best;
    }
    return best;
  }

  /** The {@link #type}, or {@link Taxonomy#NONE} where rules abstain. */
  public int answer() {
    return abstains ? NONE : type;
  }

  public int type() {
    return type;
  }

  /** The probability of each type. */
  public float[] probabilities() {
    return byType;
  }

  /** The likeliest of a type's subtypes, or {@link Taxonomy#NONE} if it has none. */
  public int subtype(int ofType) {
    int first = taxonomy.firstClass(ofType, NONE);
    int best = NONE;
    for (int subtype = 0; subtype < taxonomy.subtypes(ofType).size(); subtype++) {
      if (best == NONE || byClass[first + subtype] > byClass[first + best]) {
        best = subtype;
      }
    }
    return best;
  }

  /** The probability of a subtype, given its type. */
  public float shareOfType(int ofType, int subtype) {
    return byClass[taxonomy.firstClass(ofType, subtype)]
        / Math.max(byType[ofType], Float.MIN_NORMAL);
  }
}
