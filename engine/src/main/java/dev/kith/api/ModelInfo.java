package dev.kith.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a model is and where it came from. It names no person.
 *
 * @param subtypes the subtypes of each type that has any
 * @param interactions the interaction columns that a store must have
 * @param attributes the attribute columns that a store must have
 * @param zone the id of the zone in which it tells the days of events; null if it reads none
 * @param usesLabels whether known labels vote at prediction time
 * @param labels how many labelled edges were given
 * @param labelsFitted how many of them the networks were fitted on
 * @param trainingHash a hash of the store and the labels
 */
public record ModelInfo(
    TrainOptions options,
    long seed,
    List<String> types,
    Map<String, List<String>> subtypes,
    List<String> interactions,
    List<String> attributes,
    @Nullable String zone,
    boolean usesLabels,
    int labels,
    int labelsFitted,
    String trainingHash,
    Validation validation,
    Diagnostics diagnostics) {}
