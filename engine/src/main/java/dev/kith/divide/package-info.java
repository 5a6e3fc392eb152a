/**
 * Divides one ego network into local communities, by Girvan-Newman or Louvain.
 *
 * <p>A worker fills a {@link dev.kith.divide.LocalGraph} and hands it to its {@link
 * dev.kith.divide.Partitioner}. Every class here is scratch space for one thread: its arrays grow
 * to the largest graph seen and are then reused.
 */
@NullMarked
package dev.kith.divide;

import org.jspecify.annotations.NullMarked;
