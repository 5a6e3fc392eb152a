package dev.kith.api;

/**
 * An estimate of what a whole run takes, from ingest to the last prediction.
 *
 * @param heapBytes the least heap, as {@code -Xmx} sets it
 * @param heapLimitBytes the heap that this process may use
 * @param mappedBytes store and work: with less free memory than this, passes wait for the disk
 * @param spillBytes temporary files at the peak of ingest, which are gone before the passes start
 * @param outputBytes the predictions, as plain CSV
 * @param diskBytes the most that is on disk at any one time
 * @param cpuSeconds on a core like the one that the rates were measured on
 * @param seconds the same on {@code threads} such cores
 */
public record Needs(
    JobSize size,
    int threads,
    long heapBytes,
    long heapLimitBytes,
    long mappedBytes,
    long storeBytes,
    long workBytes,
    long spillBytes,
    long outputBytes,
    long diskBytes,
    long cpuSeconds,
    long seconds) {}
