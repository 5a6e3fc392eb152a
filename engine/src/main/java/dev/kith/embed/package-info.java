/** node2vec: random walks on a graph, and the vectors that skip-gram learns from them. */
@NullMarked
package dev.kith.embed;

import org.jspecify.annotations.NullMarked;
