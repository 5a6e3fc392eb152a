/** Files and folders that appear whole or not at all, and only to those who may read them. */
@NullMarked
package dev.kith.storage.file;

import org.jspecify.annotations.NullMarked;
