/**
 * Phase I of LoCEC: extracts each ego network from the store and divides it into local communities.
 */
@NullMarked
package dev.kith.ego;

import org.jspecify.annotations.NullMarked;
