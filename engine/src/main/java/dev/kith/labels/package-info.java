/**
 * The known labels: their types, who reported them, and what they look like with some of them
 * hidden.
 */
@NullMarked
package dev.kith.labels;

import org.jspecify.annotations.NullMarked;
