package dev.kith.api;

import org.jspecify.annotations.Nullable;

/**
 * A table of predictions, scored against labels.
 *
 * @param labels labelled pairs: those scored, given and missing together
 * @param given those that were not scored because the prediction only repeats a given label
 * @param missing those that were not scored because they have no prediction
 * @param subtypes scores of {@code type/subtype} where the label has a subtype; null unless both
 *     tables have any
 */
public record Evaluation(
    long labels, long given, long missing, Scores scores, @Nullable Scores subtypes) {}
