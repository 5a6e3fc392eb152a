package dev.kith.api;

/**
 * What a file of vectors holds.
 *
 * @param unreached people without any tie to walk along, whose vectors are all zeros
 */
public record EmbedSummary(long people, int dimensions, long unreached) {}
