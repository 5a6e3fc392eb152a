package dev.kith.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to expect of a model, measured on labels that neither trained nor tuned the networks that
 * scored them.
 *
 * @param nearLabels for an edge with an end who reported labels
 * @param unasked for an edge between two people nobody asked; null when the labels come from too
 *     few people to hold any out
 * @param selectionBias null if the labelled edges resemble the unlabelled ones
 * @param leakingColumns the columns that were left out because they are filled only where the
 *     labels are; null if there are none
 */
public record Validation(
    Estimate nearLabels,
    @Nullable Estimate unasked,
    @Nullable SelectionBias selectionBias,
    @Nullable List<String> leakingColumns) {

  /** The warning for users about {@code leakingColumns}. */
  public static String formatLeakMessage(List<String> leakingColumns) {
    return "These columns are filled only where the labels are, as a join with the survey leaves them, so they would leak the labels and are left out: "
        + String.join(", ", leakingColumns)
        + ".";
  }

  /**
   * The scores for one kind of edge.
   *
   * @param share the part of the training graph's unlabelled edges that is of this kind and
   *     resembles some label
   * @param macroF1 a 95% interval, from resampling the reporters
   * @param majorityMacroF1 what always answering the commonest type would score
   */
  public record Estimate(
      double share,
      Scores scores,
      Interval macroF1,
      double majorityMacroF1,
      double majorityAccuracy) {}
}
