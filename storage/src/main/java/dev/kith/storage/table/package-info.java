/** Result tables, written as CSV, TSV or Parquet from rows that workers encode in parallel. */
@NullMarked
package dev.kith.storage.table;

import org.jspecify.annotations.NullMarked;
