/**
 * What every method reads in events: the tokens of their amounts and times, and each edge's
 * sequence of them. For the default method, also a log's special days, and an edge's events as a
 * bag of words.
 */
@NullMarked
package dev.kith.events;

import org.jspecify.annotations.NullMarked;
