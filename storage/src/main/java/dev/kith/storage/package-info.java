/** The store: a network as memory-mapped columns, which never change once they are committed. */
@NullMarked
package dev.kith.storage;

import org.jspecify.annotations.NullMarked;
