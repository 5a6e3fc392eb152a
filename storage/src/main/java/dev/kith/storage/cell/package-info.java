/** What the text of one cell means: a number, a time, a spelling of a category, or nothing. */
@NullMarked
package dev.kith.storage.cell;

import org.jspecify.annotations.NullMarked;
