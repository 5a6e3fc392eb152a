package dev.kith.storage.read;

import dev.kith.storage.cell.BadRow;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One open file of a table. One thread at a time takes its blocks, and any may then parse them. */
interface Part extends Closeable {
  /** How many rows the decisions about columns rest on. */
  int SAMPLE_ROWS = 1000;

  /** Its columns, or null if it is empty. */
  @Nullable Layout layout();

  /** The lines before the first block. */
  long linesAbove();

  /** The next rows, or null at the end. */
  @Nullable Block next() throws IOException;

  /** How far into the file its blocks have come, in bytes. */
  long position();

  /** The rows that the file says it has, or -1. */
  default long promisedRows() {
    return -1;
  }

  /** A run of rows. */
  interface Block {
    /**
     * Fills {@code row} with each row in turn, its line counted from 1 within the block, and leaves
     * that line at the one after the block.
     *
     * @return the number of lines skipped that were not blank
     */
    int parse(Row row, Runnable each);

    /** A block that fails at its first line. */
    static Block failing(BadRow cause) {
      return (row, _) -> {
        row.line = 1;
        throw cause;
      };
    }
  }
}
