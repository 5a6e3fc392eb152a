package dev.kith.storage.api;

import java.time.Duration;

/**
 * How far one phase of a job has come.
 *
 * @param phase what is being done, such as "Dividing ego networks"
 * @param done units finished
 * @param total units in all, or 0 when that is not known
 * @param unit the plural noun that {@code done} counts
 * @param finished whether this is the phase's last report
 */
public record Progress(
    String phase, long done, long total, String unit, Duration elapsed, boolean finished) {}
