package dev.kith.storage.table;

import java.io.IOException;

/** One file format for results. */
interface Encoding {
  Rows newRows();

  void append(Rows rows) throws IOException;

  /** Writes whatever must end the file. */
  void finish() throws IOException;

  /** How many cells have been put behind an apostrophe. */
  default long guardedCells() {
    return 0;
  }
}
