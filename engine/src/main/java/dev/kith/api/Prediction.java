package dev.kith.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of predictions, with the values that a table of them holds.
 *
 * @param type null below the least confidence, and for a pair that is no edge
 * @param confidence NaN for a pair that is no edge
 * @param given whether the edge kept its label
 * @param probabilities of each of the model's types, in its order; empty for a pair that is no edge
 * @param subtype null where there is none
 * @param subtypeConfidence NaN where there is none
 */
public record Prediction(
    String source,
    String target,
    @Nullable String type,
    double confidence,
    boolean given,
    Map<String, Double> probabilities,
    @Nullable String subtype,
    double subtypeConfidence) {}
