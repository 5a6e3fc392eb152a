/**
 * Phase III of LoCEC: combines the scores of an edge's two arcs into probabilities, a type and a
 * row of output.
 */
@NullMarked
package dev.kith.combine;

import org.jspecify.annotations.NullMarked;
