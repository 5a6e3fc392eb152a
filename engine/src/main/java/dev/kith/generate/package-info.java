/**
 * Synthetic networks of overlapping family, work and school circles, shaped by section II of the
 * LoCEC paper. They are made town by town, so that memory does not grow with their size.
 */
@NullMarked
package dev.kith.generate;

import org.jspecify.annotations.NullMarked;
