/**
 * The one table reader. It finds a table's files, works out their dialect and header, and hands
 * their rows to workers. Whatever it cannot be sure of, it refuses with the file, line and cause.
 */
@NullMarked
package dev.kith.storage.read;

import org.jspecify.annotations.NullMarked;
