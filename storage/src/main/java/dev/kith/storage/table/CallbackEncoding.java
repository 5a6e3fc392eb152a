package dev.kith.storage.table;

import dev.kith.storage.Ids;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands each row to the program, in place of a file. */
final class CallbackEncoding implements Encoding, ResultRow {
  private final List<Column> columns;
  private final Ids ids;
  private final Consumer<ResultRow> callback;
  private CellRows cells = new CellRows();

  /** The first cell of the row in hand. */
  private int first;

  CallbackEncoding(List<Column> columns, Ids ids, Consumer<ResultRow> callback) {
    this.columns = List.copyOf(columns);
    this.ids = ids;
    this.callback = callback;
  }

  @Override
  public Rows newRows() {
    return new CellRows();
  }

  @Override
  public void append(Rows rows) {
    cells = (CellRows) rows;
    for (first = 0; first < cells.numbers.size(); first += columns.size()) {
      callback.accept(this);
    }
  }

  @Override
  public void finish() {}

  @Override
  public String person(int column) {
    String text = cells.texts.get(first + column);
    return text != null ? text : ids.id((int) number(column));
  }

  @Override
  public @Nullable String choice(int column) {
    return number(column) < 0 ? null : columns.get(column).values.get((int) number(column));
  }

  @Override
  public double decimal(int column) {
    return Double.longBitsToDouble(number(column));
  }

  @Override
  public boolean flag(int column) {
    return number(column) != 0;
  }

  private long number(int column) {
    return cells.numbers.getLong(first + column);
  }
}
