package dev.kith.storage.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.cell.Formulas;
import dev.kith.storage.cell.IdSearch;
import dev.kith.storage.file.AtomicFile;
import dev.kith.storage.file.Failures;
import dev.kith.storage.task.Workers;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The CSV that takes rows which were set aside. All tables of a job share it: reading a table
 * replaces that table's rows and keeps those of the others, unless they hold an excluded id.
 */
final class BadRowFile implements AutoCloseable {
  private static final String HEADER = "table,file,line,cause,row";
  private static final Pattern FIELDS_BEFORE_ROW =
      Pattern.compile("^\\w+,(?:\"[^\"]*+\")++,\\d+,(?:\"[^\"]*+\")++,");

  private final Shape shape;
  private final AtomicFile file;
  private final StringBuilder pending = new StringBuilder();

  BadRowFile(Path path, Shape shape, List<Source> sources, OptOuts optOuts, Workers workers) {
    this.shape = shape;
    boolean hasRows = !AtomicFile.isDirect(path) && Files.isRegularFile(path);
    try (BufferedReader old =
        hasRows
            ? Files.newBufferedReader(path, ISO_8859_1)
            : new BufferedReader(Reader.nullReader())) {
      String first = old.readLine();
      if ((first != null && !first.equals(HEADER))
          || sources.stream().anyMatch(source -> hasRows && source.path().equals(path))) {
        throw new UsageException(
            "--bad-rows would replace "
                + path
                + ", which is not a file of bad rows. Choose another name.");
      }
      file = AtomicFile.create(path, Sharing.OWNER);
      try {
        pending.append(HEADER).append('\n');
        flush(UTF_8);
        for (String line; (line = old.readLine()) != null; ) {
          workers.poll();
          if (!line.startsWith(shape.noun + ",") && !containsExcludedId(line, optOuts)) {
            pending.append(line).append('\n');
            flushIfFull(ISO_8859_1);
          }
        }
        flush(ISO_8859_1);
      } catch (IOException | RuntimeException e) {
        file.close();
        throw e;
      }
    } catch (IOException e) {
      throw Failures.reading(path, e);
    }
  }

  /** Whether a line of an earlier run holds an id that is now excluded, in its last field. */
  private static boolean containsExcludedId(String rawLine, OptOuts optOuts) {
    if (optOuts.isEmpty()) {
      return false;
    }
    String line = new String(rawLine.getBytes(ISO_8859_1), UTF_8);
    String row = FIELDS_BEFORE_ROW.matcher(line).replaceFirst("");
    IdSearch search = optOuts.getRowSearch();
    String text = row.replace(ExclusionFilter.REDACTED, "");
    return search.containsAnyId(text) || search.containsAnyId(text.replaceAll("\\\\[rn]", " "));
  }

  void add(String source, long line, String cause, String row) {
    pending
        .append(
            String.join(",", shape.noun, cell(source), Long.toString(line), cell(cause), cell(row)))
        .append('\n');
    flushIfFull(UTF_8);
  }

  /** One line for each row, whatever it holds. */
  private static String cell(String text) {
    String guarded = Formulas.needsGuard(text) ? "'" + text : text;
    return '"' + guarded.replace("\"", "\"\"").replace("\r", "\\r").replace("\n", "\\n") + '"';
  }

  private void flushIfFull(Charset charset) {
    if (pending.length() > 1 << 16) {
      flush(charset);
    }
  }

  private void flush(Charset charset) {
    file.write(charset.encode(pending.toString()));
    pending.setLength(0);
  }

  void commit() {
    flush(UTF_8);
    file.commit();
  }

  @Override
  public void close() {
    file.close();
  }
}
