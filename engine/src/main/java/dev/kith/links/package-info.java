/**
 * Predicts missing ties. A pair's features come from a bounded part of the graph around it, and
 * training sees each tie only in a graph from which it is hidden.
 */
@NullMarked
package dev.kith.links;

import org.jspecify.annotations.NullMarked;
