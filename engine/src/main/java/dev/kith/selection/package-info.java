/**
 * Adversarial validation: whether labelled and unlabelled edges can be told apart, by a column that
 * leaks the labels or by selection bias, and the importance weights that correct a biased score.
 */
@NullMarked
package dev.kith.selection;

import org.jspecify.annotations.NullMarked;
