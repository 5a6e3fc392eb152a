/** The bytes of a store on disk: what ingest writes and {@code Store} reads. */
@NullMarked
package dev.kith.storage.format;

import org.jspecify.annotations.NullMarked;
