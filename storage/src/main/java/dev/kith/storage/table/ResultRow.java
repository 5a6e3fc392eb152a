package dev.kith.storage.table;

import org.jspecify.annotations.Nullable;

/** The cells that {@link Rows} took for one row. It is valid only during the call that got it. */
public interface ResultRow {
  String person(int column);

  @Nullable String choice(int column);

  double decimal(int column);

  boolean flag(int column);
}
