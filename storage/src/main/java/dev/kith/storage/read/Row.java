package dev.kith.storage.read;

import dev.kith.storage.Ids;
import dev.kith.storage.cell.Cells;
import dev.kith.storage.cell.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one row. A worker reuses it, and integers, the commonest cells, never become
 * Strings.
 */
public final class Row {
  /** The text of each cell, or null where it is an integer. */
  private @Nullable String[] texts = new String[8];

  private long[] integers = new long[8];
  private boolean[] exact = new boolean[8];
  private int size;
  long line;

  public int size() {
    return size;
  }

  /** Whether a cell is an integer as {@link Ids} understands them. */
  public boolean isInteger(int column) {
    return column < size && texts[column] == null;
  }

  public long integer(int column) {
    return integers[column];
  }

  /** A cell's text, which is empty past the end of the row. */
  public String text(int column) {
    if (column >= size) {
      return "";
    }
    String text = texts[column];
    return text == null ? Long.toString(integers[column]) : text;
  }

  public boolean isEmpty(int column) {
    return !isInteger(column) && text(column).isEmpty();
  }

  /** Whether a cell is blank, or holds a word for null outside quotes. */
  public boolean isMissing(int column) {
    return !isInteger(column)
        && (text(column).isBlank() || (!exact[column] && Cells.isNull(text(column))));
  }

  boolean isNumber(int column) {
    return isInteger(column) || Numbers.isNumber(text(column));
  }

  /** The number of cells up to the last that is not empty. */
  int filled() {
    int filled = size;
    while (filled > 0 && isEmpty(filled - 1)) {
      filled--;
    }
    return filled;
  }

  List<String> cells() {
    return IntStream.range(0, size).mapToObj(this::text).toList();
  }

  void clear() {
    size = 0;
  }

  /** Cuts the row to a size, or pads it with empty cells. */
  void resize(int newSize) {
    while (size < newSize) {
      add("", false);
    }
    size = newSize;
  }

  void add(long integer) {
    grow();
    set(size++, integer);
  }

  /** Adds a cell. An exact one was quoted or typed, so it cannot be a word for null. */
  void add(String text, boolean isExact) {
    grow();
    set(size++, text, isExact);
  }

  void set(int column, long integer) {
    texts[column] = null;
    integers[column] = integer;
  }

  void set(int column, String text, boolean isExact) {
    if (Ids.isInteger(text)) {
      set(column, Long.parseLong(text));
    } else {
      texts[column] = text;
      exact[column] = isExact;
    }
  }

  private void grow() {
    if (size == integers.length) {
      texts = Arrays.copyOf(texts, 2 * size);
      integers = Arrays.copyOf(integers, 2 * size);
      exact = Arrays.copyOf(exact, 2 * size);
    }
  }

  Row copy() {
    Row copy = new Row();
    copy.texts = Arrays.copyOf(texts, size + 1);
    copy.integers = Arrays.copyOf(integers, size + 1);
    copy.exact = Arrays.copyOf(exact, size + 1);
    copy.size = size;
    copy.line = line;
    return copy;
  }
}
