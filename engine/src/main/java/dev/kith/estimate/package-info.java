/** What a job needs, from its counts alone, and the refusal of one that cannot fit. */
@NullMarked
package dev.kith.estimate;

import org.jspecify.annotations.NullMarked;
