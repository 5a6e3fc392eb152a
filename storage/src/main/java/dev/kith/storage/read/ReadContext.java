package dev.kith.storage.read;

import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.task.Workers;
import java.util.function.Predicate;

/**
 * What opening any file of one table takes.
 *
 * @param isPerson the known ids, which can show that a first line is data
 * @param candidateIds collects the skipped texts of a list of people
 */
record ReadContext(
    Shape shape,
    ReadOptions options,
    Predicate<String> isPerson,
    CandidateIds candidateIds,
    Workers workers) {}
