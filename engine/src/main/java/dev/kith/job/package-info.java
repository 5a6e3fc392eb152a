/**
 * Runs passes over ranges of people: threads, progress, checkpoints and ordered output. It knows
 * nothing of what a pass computes.
 */
@NullMarked
package dev.kith.job;

import org.jspecify.annotations.NullMarked;
