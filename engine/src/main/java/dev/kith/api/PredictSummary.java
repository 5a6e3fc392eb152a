package dev.kith.api;

import java.util.Map;

/**
 * What a table of predictions holds.
 *
 * @param rowsByType rows of each type, given ones included
 * @param given rows that kept their label
 * @param untyped rows below the least confidence
 * @param notEdges requested pairs that are no edge of the graph
 */
public record PredictSummary(
    long rows,
    Map<String, Long> rowsByType,
    long given,
    long untyped,
    long notEdges,
    Drift drift,
    DivisionSummary division) {}
