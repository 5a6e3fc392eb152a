package dev.kith.storage.read;

import dev.kith.storage.cell.BadRow;
import dev.kith.storage.task.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Cuts a text into blocks of whole rows, so that workers can parse them side by side. */
final class TextBlocks implements Closeable {
  /** Stands in for bytes that are not in the encoding. Unicode reserves it for such use. */
  static final String UNDECODABLE = "\uffff";

  private static final int BLOCK_CHARS = 1 << 17;

  private final Reader reader;
  private final Workers workers;
  private char[] buffer = new char[BLOCK_CHARS];
  private int size;
  private boolean ended;

  TextBlocks(Reader reader, Workers workers) {
    this.reader = reader;
    this.workers = workers;
  }

  /** The text ahead, which may end within a line unless {@link #endsInSight}. */
  String peek() throws IOException {
    fill();
    return new String(buffer, 0, size);
  }

  private void fill() throws IOException {
    while (!ended && size < buffer.length) {
      workers.poll();
      int read = reader.read(buffer, size, buffer.length - size);
      ended = read < 0;
      size += Math.max(read, 0);
    }
  }

  boolean endsInSight() {
    return ended;
  }

  void skip(int chars) {
    size -= chars;
    System.arraycopy(buffer, chars, buffer, 0, size);
  }

  /** Looks twice as far ahead, up to the longest line. */
  void widen() {
    if (buffer.length > Limits.LINE_CHARS) {
      throw BadRow.ambiguous(
          String.format(
              Locale.ROOT,
              "the line is longer than the limit of %,d characters, or a quote on it is never closed.",
              Limits.LINE_CHARS));
    }
    buffer = Arrays.copyOf(buffer, Math.min(2 * buffer.length, Limits.LINE_CHARS + 3));
  }

  /** The next block, or null at the end. */
  @Nullable Lines next(Dialect dialect, boolean adjacency) throws IOException {
    for (fill(); size > 0; fill()) {
      boolean plain = Lines.isPlain(buffer, size);
      int end =
          ended
              ? size
              : plain ? endOfLines(CharBuffer.wrap(buffer, 0, size)) : dialect.endOfRows(peek());
      if (end > 0) {
        Lines block = new Lines(Arrays.copyOf(buffer, end), plain);
        skip(end);
        return block;
      }
      String piece = adjacency ? splitList(peek(), dialect) : null;
      if (piece != null) {
        return Lines.of(piece);
      }
      widen();
    }
    return null;
  }

  /**
   * Takes most of an adjacency line that fills the buffer, and leaves its person before the rest.
   */
  private @Nullable String splitList(String text, Dialect dialect) {
    String line = dialect.separator() == ' ' ? text.replace('\t', ' ') : text;
    int afterPerson =
        line.indexOf(dialect.separator(), line.length() - line.stripLeading().length());
    int cut = line.lastIndexOf(dialect.separator());
    if (afterPerson < 0
        || cut <= afterPerson
        || line.indexOf('"') >= 0
        || Dialect.isComment(line)) {
      return null;
    }
    System.arraycopy(buffer, cut, buffer, afterPerson, size - cut);
    size -= cut - afterPerson;
    return text.substring(0, cut);
  }

  /** The number of line ends before a position. */
  static int lineEnds(String text, int end) {
    int count = 0;
    for (int i = 0; i < end; i++) {
      char c = text.charAt(i);
      count += c == '\r' || (c == '\n' && (i == 0 || text.charAt(i - 1) != '\r')) ? 1 : 0;
    }
    return count;
  }

  /**
   * The position after the last whole line, or 0. A final CR may be half of a line end, so it does
   * not count.
   */
  static int endOfLines(CharSequence text) {
    int end = text.length() - (!text.isEmpty() && text.charAt(text.length() - 1) == '\r' ? 1 : 0);
    while (end > 0 && text.charAt(end - 1) != '\n' && text.charAt(end - 1) != '\r') {
      end--;
    }
    return end;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
