package dev.kith.storage.table;

import dev.kith.storage.Ids;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.cell.Cells;
import dev.kith.storage.file.AtomicFile;
import dev.kith.storage.file.Failures;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a result in the format that its name asks for: {@code .parquet}, {@code .tsv}, or else
 * CSV, with text compressed under a further {@code .gz} or {@code .zst}. The file appears only on
 * {@link #commit}.
 */
public final class TableWriter implements AutoCloseable {
  private final Path out;
  private final @Nullable AtomicFile file;
  private final Encoding encoding;

  private TableWriter(Path out, @Nullable AtomicFile file, Encoding encoding) {
    this.out = out;
    this.file = file;
    this.encoding = encoding;
  }

  /** Starts a table. {@code ids} may be null if no cell is a person. */
  public static TableWriter create(
      Path out, List<Column> columns, @Nullable Ids ids, Sharing sharing) {
    return open(
        out,
        sharing,
        (file, name) ->
            isParquet(name)
                ? new ParquetEncoding(file, columns, ids)
                : TextEncoding.table(file, name, columns, ids));
  }

  /** Starts word2vec's text format, for a row for every person: the id, then the vector. */
  public static TableWriter word2vec(
      Path out, List<Column> columns, Ids ids, int people, Sharing sharing) {
    if (isParquet(out.toString().toLowerCase(Locale.ROOT))) {
      throw new UsageException("Cannot write " + out + ": word2vec's format is text.");
    }
    for (int person = ids.integerCount(); person < people; person++) {
      if (ids.id(person).chars().anyMatch(c -> Cells.isSpace((char) c))) {
        throw new UsageException(
            "Cannot write %s: word2vec's format has no way to hold the space in the id \"%s\". Write .csv or .parquet."
                .formatted(out, ids.id(person)));
      }
    }
    return open(
        out, sharing, (file, name) -> TextEncoding.word2vec(file, name, columns, ids, people));
  }

  private static boolean isParquet(String name) {
    return name.endsWith(".parquet") || name.endsWith(".pq");
  }

  private interface Opener {
    Encoding open(OutputStream file, String lowerCaseName) throws IOException;
  }

  private static TableWriter open(Path out, Sharing sharing, Opener opener) {
    checkName(out);
    AtomicFile file = AtomicFile.create(out, sharing);
    try {
      return new TableWriter(
          out, file, opener.open(file.stream(), out.toString().toLowerCase(Locale.ROOT)));
    } catch (IOException e) {
      file.close();
      throw Failures.writing(out, e);
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** Starts a table whose rows go to a callback, in order and on one thread at a time. */
  public static TableWriter into(Consumer<ResultRow> callback, List<Column> columns, Ids ids) {
    return new TableWriter(Path.of(""), null, new CallbackEncoding(columns, ids, callback));
  }

  /** Refuses a name that promises a format which Kith does not write. */
  public static void checkName(Path out) {
    String name = out.toString().toLowerCase(Locale.ROOT);
    if (name.matches(".*\\.(xlsx?|jsonl?|zip|bz2|xz|orc|avro|feather|parquet\\.(gz|zst))")) {
      throw new UsageException(
          "Cannot write "
              + out
              + ": Kith writes .csv, .tsv and .parquet, and text as .gz or .zst.");
    }
  }

  /** A buffer for one worker. Any thread may call this. */
  public Rows newRows() {
    return encoding.newRows();
  }

  /** Writes the rows, and leaves them in their buffer. One thread at a time may call this. */
  public void append(Rows rows) {
    try {
      encoding.append(rows);
    } catch (IOException e) {
      throw Failures.writing(out, e);
    }
  }

  /** How many cells were written behind an apostrophe because a spreadsheet would have run them. */
  public long guardedCells() {
    return encoding.guardedCells();
  }

  /** Makes the file appear under its name. */
  public void commit() {
    try {
      encoding.finish();
    } catch (IOException e) {
      throw Failures.writing(out, e);
    }
    if (file != null) {
      file.commit();
    }
  }

  /** Without a {@link #commit} before it, leaves nothing behind. */
  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }
}
