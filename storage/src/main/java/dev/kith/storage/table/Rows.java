package dev.kith.storage.table;

/**
 * A reusable buffer of rows that one worker owns. Add a cell for each column in order, then end the
 * row.
 */
public sealed interface Rows permits TextRows, CellRows {
  Rows person(int person);

  /** The value at this index of the column's values; -1 is an empty cell. */
  Rows choice(int index);

  /** NaN is an empty cell. */
  Rows decimal(float value);

  /** It must be finite. */
  Rows number(float value);

  Rows integer(long value);

  Rows flag(boolean value);

  Rows text(String value);

  void endRow();

  /** Empties the buffer and keeps its memory. */
  void clear();
}
