package dev.kith.storage.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdOutputStream;
import dev.kith.storage.Ids;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** CSV, TSV or word2vec's text in UTF-8, with a header, perhaps compressed. */
final class TextEncoding implements Encoding {
  private final OutputStream out;
  private final char separator;
  private final List<Column> columns;
  private final @Nullable Ids ids;
  private long guardedCells;

  private TextEncoding(
      OutputStream file, String name, char separator, List<Column> columns, @Nullable Ids ids)
      throws IOException {
    this.out =
        new BufferedOutputStream(
            name.endsWith(".gz")
                ? new FastGzip(file)
                : name.endsWith(".zst") ? Zstd.compress(file) : file,
            1 << 16);
    this.separator = separator;
    this.columns = List.copyOf(columns);
    this.ids = ids;
  }

  static TextEncoding table(OutputStream file, String name, List<Column> columns, @Nullable Ids ids)
      throws IOException {
    char separator = name.matches(".*\\.(tsv|tab)(\\.gz|\\.zst)?") ? '\t' : ',';
    TextEncoding text = new TextEncoding(file, name, separator, columns, ids);
    Rows header = text.newRows();
    columns.forEach(column -> header.text(column.name));
    header.endRow();
    text.append(header);
    return text;
  }

  static TextEncoding word2vec(
      OutputStream file, String name, List<Column> columns, Ids ids, int rows) throws IOException {
    TextEncoding text = new TextEncoding(file, name, TextRows.VERBATIM, columns, ids);
    text.out.write((rows + " " + (columns.size() - 1) + "\n").getBytes(UTF_8));
    return text;
  }

  @Override
  public Rows newRows() {
    return new TextRows(separator, columns, ids);
  }

  @Override
  public void append(Rows rows) throws IOException {
    TextRows text = (TextRows) rows;
    text.writeTo(out);
    guardedCells += text.guardedCells();
  }

  @Override
  public long guardedCells() {
    return guardedCells;
  }

  @Override
  public void finish() throws IOException {
    out.close();
  }

  /** The default level would take longer than the predictions do. */
  private static final class FastGzip extends GZIPOutputStream {
    FastGzip(OutputStream out) throws IOException {
      super(out, 1 << 16);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }

  /** Apart, so that the native library is loaded only for a file that needs it. */
  private static final class Zstd {
    static OutputStream compress(OutputStream out) throws IOException {
      return new ZstdOutputStream(out).setChecksum(true);
    }
  }
}
