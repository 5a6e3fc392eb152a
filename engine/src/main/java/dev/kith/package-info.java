/**
 * The public API. Start at {@link dev.kith.Kith}; options and results are in {@code dev.kith.api}
 * and {@code dev.kith.storage.api}.
 */
@NullMarked
package dev.kith;

import org.jspecify.annotations.NullMarked;
