package dev.kith.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of cross-validating a method.
 *
 * @param scores over the out-of-fold predictions of all repeats
 * @param macroF1 a 95% interval, from resampling the reporters
 * @param repeats the scores of each repeat
 * @param majorityMacroF1 what always answering the commonest type would score
 * @param spread the standard deviation of macro-F1 over the folds
 * @param communities the scores of the method's classifier of communities; null if it has none,
 *     under selection bias, or if folds are by edge, which would show it the communities that it is
 *     tested on
 * @param selectionBias null if the labelled edges resemble the unlabelled ones
 * @param leakingColumns the columns that were left out because they are filled only where the
 *     labels are; null if there are none
 */
public record CrossValidation(
    Scores scores,
    Interval macroF1,
    List<Scores> repeats,
    double majorityMacroF1,
    double spread,
    @Nullable Scores communities,
    @Nullable SelectionBias selectionBias,
    @Nullable List<String> leakingColumns) {}
