/**
 * Tables that are read against a store and are no part of it: labels, and lists of pairs or people.
 */
@NullMarked
package dev.kith.storage.lists;

import org.jspecify.annotations.NullMarked;
