package dev.kith.api;

import java.nio.file.Path;
import java.time.Instant;

/**
 * The cached result of one pass or fit.
 *
 * @param path its directory
 * @param fingerprint that of the store it was computed from
 * @param kind the name of the pass or fit, such as {@code scores-kith}
 * @param inUse whether a running process or an unfinished sharded job needs it
 */
public record WorkEntry(
    Path path, String fingerprint, String kind, long bytes, Instant lastUsed, boolean inUse) {}
