/** Scores predictions against labels. */
@NullMarked
package dev.kith.evaluate;

import org.jspecify.annotations.NullMarked;
