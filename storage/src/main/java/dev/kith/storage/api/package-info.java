/**
 * The part of the public API that concerns files: what to read and how, what was understood,
 * progress, and the ways a job can fail.
 */
@NullMarked
package dev.kith.storage.api;

import org.jspecify.annotations.NullMarked;
