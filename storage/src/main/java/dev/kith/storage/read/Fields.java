package dev.kith.storage.read;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import dev.kith.storage.cell.Cells;
import dev.kith.storage.cell.Formulas;

/** Takes fields from a parser's buffer straight into a row. */
final class Fields extends CsvCallbackHandler<Row> {
  private static final int MOST_DIGITS = 18;

  private final Row row;
  private final char separator;

  /** The same as the separator, or a tab if that is a space. */
  private final char otherSeparator;

  private RecordType type = RecordType.DATA;
  int comments;

  Fields(Row row, char separator) {
    this.row = row;
    this.separator = separator;
    this.otherSeparator = separator == ' ' ? '\t' : separator;
  }

  /**
   * Splits one line of a text that has no quotes, and returns where the next begins. With nothing
   * to escape there is no need for a parser, and an integer is read in the pass that finds its end.
   */
  int split(char[] text, int from, long line) {
    beginRecord(line);
    for (int at = from; ; at++) {
      int start = at;
      long value = 0;
      for (; at < text.length && (char) (text[at] - '0') <= 9; at++) {
        value = 10 * value + (text[at] - '0');
      }
      int digits = at - start;
      while (at < text.length
          && text[at] != separator
          && text[at] != '\n'
          && text[at] != '\r'
          && text[at] != otherSeparator) {
        at++;
      }
      add(text, start, at - start, false, digits, value);
      if (at == text.length) {
        return at;
      } else if (text[at] == '\n') {
        return at + 1;
      } else if (text[at] == '\r') {
        return at + (at + 1 < text.length && text[at + 1] == '\n' ? 2 : 1);
      }
    }
  }

  /** Whether the row that was last taken is neither a comment nor blank. */
  boolean isData() {
    return type == RecordType.DATA && (row.isInteger(0) || row.filled() > 0);
  }

  @Override
  protected void beginRecord(long line) {
    row.clear();
    row.line = line;
    type = RecordType.DATA;
  }

  @Override
  protected void addField(char[] chars, int offset, int length, boolean quoted) {
    long value = 0;
    int digits = 0;
    for (; digits < length && (char) (chars[offset + digits] - '0') <= 9; digits++) {
      value = 10 * value + (chars[offset + digits] - '0');
    }
    add(chars, offset, length, quoted, digits, value);
  }

  /** Adds a field that begins with so many digits of this value. */
  private void add(char[] chars, int offset, int length, boolean quoted, int digits, long value) {
    if (digits == length
        && length > 0
        && length <= MOST_DIGITS
        && (chars[offset] != '0' || length == 1)) {
      row.add(value);
    } else if (quoted || length > 0 || separator != ' ') {
      addText(chars, offset, offset + length, quoted);
    }
  }

  private void addText(char[] chars, int from, int to, boolean quoted) {
    int start = from;
    int end = to;
    while (!quoted && start < end && Cells.isSpace(chars[start])) {
      start++;
    }
    while (!quoted && start < end && Cells.isSpace(chars[end - 1])) {
      end--;
    }
    String text = new String(chars, start, end - start);
    if (row.size() == 0 && !quoted && Dialect.isComment(text)) {
      type = RecordType.COMMENT;
      comments++;
    }
    row.add(Formulas.unguard(text), quoted);
  }

  @Override
  protected void setComment(char[] chars, int offset, int length) {
    addText(("#" + new String(chars, offset, length)).toCharArray(), 0, length + 1, false);
  }

  @Override
  protected void setEmpty() {
    type = RecordType.EMPTY;
  }

  @Override
  protected RecordType getRecordType() {
    return type;
  }

  @Override
  protected int getFieldCount() {
    return row.size();
  }

  @Override
  protected Row buildRecord() {
    return row;
  }
}
