/** What the methods that the LoCEC paper compares itself with are made of. */
@NullMarked
package dev.kith.baselines;

import org.jspecify.annotations.NullMarked;
