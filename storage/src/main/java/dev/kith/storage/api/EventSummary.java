package dev.kith.storage.api;

/**
 * The events of a store.
 *
 * @param count how many were kept
 * @param withoutAmount how many of them have no amount
 * @param earliest the first one's time, in milliseconds since 1970
 * @param latest the last one's time
 * @param zone the id of the zone in which their days and hours are told
 * @param localTimes whether any time stated no offset, so that it was read in that zone
 */
public record EventSummary(
    long count, long withoutAmount, long earliest, long latest, String zone, boolean localTimes) {}
