/** Threads, progress and cancellation for long work. */
@NullMarked
package dev.kith.storage.task;

import org.jspecify.annotations.NullMarked;
