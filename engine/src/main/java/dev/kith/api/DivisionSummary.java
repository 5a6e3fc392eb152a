package dev.kith.api;

import java.util.Map;

/**
 * How ego networks were divided.
 *
 * @param egos people with at least one friend
 * @param sampledEgos egos so large that only a sample of the edges among their friends was kept
 * @param components how many connected components each divider took
 * @param innerEdges how many edges among friends each divider took
 */
public record DivisionSummary(
    long egos,
    long communities,
    long sampledEgos,
    Map<Divider, Long> components,
    Map<Divider, Long> innerEdges) {}
