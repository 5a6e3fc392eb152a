/** The methods that classify ties, and the training, validation and prediction that they share. */
@NullMarked
package dev.kith.types;

import org.jspecify.annotations.NullMarked;
