package dev.kith.api;

import dev.kith.storage.api.IngestSummary;
import java.util.List;

/**
 * What a store holds.
 *
 * @param bytes the size of its columns, on disk and when mapped
 * @param fingerprint a hash of its content
 * @param summary what ingest understood of the inputs
 */
public record StoreInfo(
    int people,
    long edges,
    long bytes,
    String fingerprint,
    List<String> interactions,
    List<String> attributes,
    IngestSummary summary) {}
