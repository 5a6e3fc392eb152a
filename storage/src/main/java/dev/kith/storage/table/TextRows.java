package dev.kith.storage.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kith.storage.Ids;
import dev.kith.storage.cell.Cells;
import dev.kith.storage.cell.Formulas;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as the bytes of CSV or TSV. Numbers, choices and plain ids are added without allocating. */
final class TextRows implements Rows {
  /** The separator of word2vec's format, whose readers know neither quotes nor formulas. */
  static final char VERBATIM = ' ';

  private static final int SCALE = 10_000;
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  private final char separator;
  private final @Nullable Ids ids;
  private final List<List<Cell>> choices;
  private byte[] bytes = new byte[1 << 12];
  private int size;
  private int column;
  private long guardedCells;

  /** A text as it is written. */
  private static final class Cell {
    final byte[] bytes;
    final boolean guarded;

    Cell(String text, char separator) {
      guarded = separator != VERBATIM && Formulas.needsGuard(text);
      String safe = guarded ? "'" + text : text;
      boolean quote =
          separator != VERBATIM && (Cells.needsQuotes(safe) || safe.indexOf(separator) >= 0);
      bytes = (quote ? '"' + safe.replace("\"", "\"\"") + '"' : safe).getBytes(UTF_8);
    }
  }

  TextRows(char separator, List<Column> columns, @Nullable Ids ids) {
    this.separator = separator;
    this.ids = ids;
    this.choices =
        columns.stream()
            .map(each -> each.values.stream().map(value -> new Cell(value, separator)).toList())
            .toList();
  }

  @Override
  public Rows person(int person) {
    Ids ids = requireNonNull(this.ids);
    if (person < ids.integerCount()) {
      return integer(ids.integer(person));
    }
    int length = ids.textLength(person);
    reserve(length);
    ids.copyText(person, bytes, size);
    if (!Cells.isPlain(bytes, size, length)) {
      return text(ids.id(person));
    }
    size += length;
    return endCell();
  }

  @Override
  public Rows choice(int index) {
    return index < 0 ? text("") : put(choices.get(column).get(index));
  }

  @Override
  public Rows decimal(float value) {
    if (!(Math.abs(value) < 1e14f)) {
      return text(Float.isNaN(value) ? "" : Float.toString(value));
    }
    reserve(24);
    long scaled = Math.round(Math.abs(value) * (double) SCALE);
    if (value < 0 && scaled > 0) {
      bytes[size++] = '-';
    }
    digits(-(scaled / SCALE));
    int fraction = (int) (scaled % SCALE);
    bytes[size] = '.';
    bytes[size + 1] = (byte) ('0' + fraction / 1000);
    bytes[size + 2] = (byte) ('0' + fraction / 100 % 10);
    bytes[size + 3] = (byte) ('0' + fraction / 10 % 10);
    bytes[size + 4] = (byte) ('0' + fraction % 10);
    size += 5;
    return endCell();
  }

  @Override
  public Rows number(float value) {
    return value == (int) value ? integer((int) value) : put(Float.toString(value).getBytes(UTF_8));
  }

  @Override
  public Rows integer(long value) {
    reserve(20);
    if (value < 0) {
      bytes[size++] = '-';
    }
    digits(value < 0 ? value : -value);
    return endCell();
  }

  /** Takes the number negated, because the least long has no positive twin. */
  private void digits(long negated) {
    int length = 1;
    for (long bound = -10; length < 19 && negated <= bound; bound *= 10) {
      length++;
    }
    long rest = negated;
    for (int i = size + length - 1; i >= size; i--, rest /= 10) {
      bytes[i] = (byte) ('0' - rest % 10);
    }
    size += length;
  }

  @Override
  public Rows flag(boolean value) {
    return put(value ? TRUE : FALSE);
  }

  @Override
  public Rows text(String value) {
    return value.isEmpty() ? endCell() : put(new Cell(value, separator));
  }

  private Rows put(Cell cell) {
    guardedCells += cell.guarded ? 1 : 0;
    return put(cell.bytes);
  }

  private Rows put(byte[] cell) {
    reserve(cell.length);
    System.arraycopy(cell, 0, bytes, size, cell.length);
    size += cell.length;
    return endCell();
  }

  private Rows endCell() {
    reserve(1);
    bytes[size++] = (byte) separator;
    column++;
    return this;
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * bytes.length));
    }
  }

  @Override
  public void endRow() {
    if (column != choices.size()) {
      throw new IllegalStateException(column + " cells in a row of " + choices.size() + " columns");
    }
    bytes[size - 1] = '\n';
    column = 0;
  }

  @Override
  public void clear() {
    size = 0;
    column = 0;
    guardedCells = 0;
  }

  void writeTo(OutputStream out) throws IOException {
    out.write(bytes, 0, size);
  }

  long guardedCells() {
    return guardedCells;
  }
}
