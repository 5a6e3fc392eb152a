package dev.kith.api;

import java.util.List;
import java.util.Locale;

/**
 * How the labelled edges differ from the unlabelled ones. Scores that come with it are importance
 * weighted, and their counts by type are weighted and rounded.
 *
 * @param features the columns and structural measures that differ, the most significant first
 * @param unsupportedFraction the fraction of the unlabelled edges that no label resembles, and to
 *     which no score applies
 * @param imputedTypes types without labels in a range of the first feature; the scores assume that
 *     they occur there too, at their overall frequency
 */
public record SelectionBias(
    List<String> features, double unsupportedFraction, List<String> imputedTypes) {
  /** Each reporter named one type. No weights can correct that, so no edge has a score. */
  public static final SelectionBias BY_REPORTER =
      new SelectionBias(List.of("type by reporter"), 1, List.of());

  private static final double MAX_UNSUPPORTED_FRACTION = 0.95;

  /** Whether the scores apply to enough of the unlabelled edges to be shown. */
  public boolean hasSupport() {
    return unsupportedFraction < MAX_UNSUPPORTED_FRACTION;
  }

  /** The warning for users. */
  public String formatMessage() {
    if (equals(BY_REPORTER)) {
      return "The labels have selection bias in type by reporter: each reporter named edges of mostly one type, and left the others unlabelled. A reporter's other labels reveal a held-out one, so there is no validation score. Have each reporter label all their edges, or a random sample of them.";
    }
    String imputation =
        imputedTypes.isEmpty()
            ? ""
            : " Some types (%s) have no labels in a range of %s, and the scores assume that they occur there too."
                .formatted(String.join(", ", imputedTypes), features.getFirst());
    return String.format(
        Locale.ROOT,
        "The labels have selection bias: labelled and unlabelled edges differ in %s. Scores are weighted towards the unlabelled edges; %.0f%% of those resemble no label and have no score.%s Scores can still be too high if the type decided which edges were labelled. Label a random sample to be sure.",
        String.join(", ", features),
        100 * unsupportedFraction,
        imputation);
  }
}
