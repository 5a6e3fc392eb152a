/**
 * Arithmetic on float arrays: Vector API kernels, their scalar fallback, and the gate between them.
 */
@NullMarked
package dev.kith.models.kernel;

import org.jspecify.annotations.NullMarked;
