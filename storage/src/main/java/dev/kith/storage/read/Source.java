package dev.kith.storage.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStream;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.file.AtomicFile;
import dev.kith.storage.file.Failures;
import dev.kith.storage.file.Folders;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;

/**
 * One file of a table.
 *
 * @param partitions the {@code key=value} folders that it lies in, below the one that was named
 */
public record Source(Path path, Map<String, String> partitions) {
  private static final Map<String, String> FOREIGN =
      Map.of(
          "504b0304", "a zip archive or an Excel workbook. Unpack it, or save it as CSV",
          "d0cf11e0", "an Excel workbook. Save it as CSV",
          "425a683931415926", "compressed with bzip2. Pipe it in through bzcat",
          "fd377a58", "compressed with xz. Pipe it in through xzcat",
          "4f524311", "an ORC file. Export it as Parquet or CSV",
          "4f626a01", "an Avro file. Export it as Parquet or CSV",
          "4152524f573100", "an Arrow file. Export it as Parquet or CSV",
          "53514c69746520666f726d61", "an SQLite database. Export the table as CSV");

  /** The files that paths stand for: folders are opened, and a file named twice is listed once. */
  public static List<Source> expand(List<Path> paths) {
    Map<Object, Source> found = new LinkedHashMap<>();
    for (Path path : paths) {
      try {
        if (Files.isDirectory(path) && !AtomicFile.isStandardStream(path)) {
          if (!addFolder(path, Map.of(), found, new HashSet<>())) {
            throw new BadInputException("The folder " + path + " holds no files to read.");
          }
        } else {
          found.putIfAbsent(identity(path), new Source(path, Map.of()));
        }
      } catch (IOException e) {
        throw Failures.reading(path, e);
      }
    }
    return List.copyOf(found.values());
  }

  private static Object identity(Path path) throws IOException {
    return AtomicFile.isDirect(path) ? path : path.toRealPath();
  }

  private static boolean addFolder(
      Path folder, Map<String, String> partitions, Map<Object, Source> found, Set<Path> visited)
      throws IOException {
    if (!visited.add(folder.toRealPath())) {
      return false;
    }
    refuseVersionedTable(folder);
    boolean any = false;
    for (Path entry : Folders.list(folder)) {
      String name = entry.getFileName().toString();
      if (name.matches("[._].*|.*\\.crc|.*_\\$folder\\$")) {
        continue;
      }
      if (Files.isDirectory(entry)) {
        Map<String, String> deeper = new LinkedHashMap<>(partitions);
        int equals = name.indexOf('=');
        if (equals > 0) {
          deeper.put(name.substring(0, equals), unescape(name.substring(equals + 1)));
        }
        any |= addFolder(entry, deeper, found, visited);
      } else {
        found.putIfAbsent(identity(entry), new Source(entry, partitions));
        any = true;
      }
    }
    return any;
  }

  private static String unescape(String value) {
    return value.equals("__HIVE_DEFAULT_PARTITION__")
        ? ""
        : URLDecoder.decode(
            value.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  private static void refuseVersionedTable(Path folder) throws IOException {
    Path metadata = folder.resolve("metadata");
    boolean iceberg =
        Files.isDirectory(metadata)
            && Folders.list(metadata).stream()
                .anyMatch(file -> file.toString().contains(".metadata.json"));
    String kind =
        iceberg
            ? "an Iceberg"
            : Files.exists(folder.resolve("_delta_log"))
                ? "a Delta"
                : Files.exists(folder.resolve(".hoodie")) ? "a Hudi" : null;
    if (kind != null) {
      throw new BadInputException(
          folder
              + " is "
              + kind
              + " table, whose superseded files would be counted twice. Export its current rows as Parquet or CSV.");
    }
  }

  /** How messages name this file. */
  String name() {
    return AtomicFile.isStandardStream(path) ? "standard input" : path.toString();
  }

  /** Whether it can be read again, which a pipe cannot. */
  public boolean isRepeatable() {
    return !AtomicFile.isDirect(path);
  }

  /** Its size in bytes, if it is repeatable. */
  public long size() {
    try {
      return Files.size(path);
    } catch (IOException e) {
      throw Failures.reading(path, e);
    }
  }

  /** Whether its name asks for it to be read as an adjacency list. */
  public boolean hasAdjacencyName() {
    return path.toString().toLowerCase(Locale.ROOT).matches(".*\\.(adjlist|adj)(\\.gz|\\.zstd?)?");
  }

  boolean isParquet() throws IOException {
    if (!isRepeatable()) {
      return false;
    }
    try (InputStream in = Files.newInputStream(path)) {
      // The byte after the magic begins a page or the footer. In text that starts PAR1 it is a
      // letter.
      byte[] head = in.readNBytes(5);
      return head.length == 5
          && new String(head, ISO_8859_1).startsWith("PAR1")
          && (head[4] & 0xff) < ' ';
    }
  }

  /**
   * Its text, with U+FFFF in place of bytes that are not in the encoding. A byte order mark wins.
   */
  Reader text(Charset encoding, LongConsumer progress) throws IOException {
    InputStream raw = bytes(progress);
    try {
      PushbackInputStream in =
          unpack(new PushbackInputStream(new BufferedInputStream(raw, 1 << 16), 16));
      String head = peek(in);
      refuseForeign(head);
      Charset charset =
          head.matches("(fffe0000|0000feff).*")
              ? Charset.forName("UTF-32")
              : head.matches("(fffe|feff).*")
                  ? UTF_16
                  : head.startsWith("efbbbf") ? UTF_8 : encoding;
      return new InputStreamReader(
          in,
          charset
              .newDecoder()
              .onMalformedInput(CodingErrorAction.REPLACE)
              .onUnmappableCharacter(CodingErrorAction.REPLACE)
              .replaceWith(TextBlocks.UNDECODABLE));
    } catch (IOException | RuntimeException e) {
      raw.close();
      throw e;
    }
  }

  private static PushbackInputStream unpack(PushbackInputStream in) throws IOException {
    String head = peek(in);
    if (head.startsWith("1f8b")) {
      return new PushbackInputStream(new WholeGzip(in), 16);
    }
    return head.matches("(28b52ffd|5.2a4d18).*")
        ? new PushbackInputStream(Zstd.decompress(in), 16)
        : in;
  }

  private void refuseForeign(String head) {
    if (head.startsWith("5041523115")) {
      throw new BadInputException(
          name()
              + " is Parquet, which cannot be read through a pipe or gzip. Name the file itself.");
    }
    FOREIGN.forEach((magic, what) -> {
      if (head.startsWith(magic)) {
        throw new BadInputException(name() + " is " + what + ".");
      }
    });
  }

  private static String peek(PushbackInputStream in) throws IOException {
    byte[] head = in.readNBytes(16);
    in.unread(head);
    return HexFormat.of().formatHex(head);
  }

  /**
   * The file as it lies, with {@code progress} told of each read. Standard input is never closed.
   */
  private InputStream bytes(LongConsumer progress) throws IOException {
    boolean standard = AtomicFile.isStandardStream(path);
    return new FilterInputStream(standard ? System.in : Files.newInputStream(path)) {
      @Override
      public int read(byte[] into, int offset, int length) {
        try {
          int read = in.read(into, offset, length);
          progress.accept(Math.max(read, 0));
          return read;
        } catch (IOException e) {
          // Unchecked, because GZIPInputStream takes an IOException between members for the end.
          throw new UncheckedIOException(e);
        }
      }

      // Asking a pipe's channel would fail, since it has no position.
      @Override
      public int available() {
        return 0;
      }

      @Override
      public void close() throws IOException {
        if (!standard) {
          in.close();
        }
      }
    };
  }

  /** Apart, so that the native library is loaded only for a file that needs it. */
  private static final class Zstd {
    static InputStream decompress(InputStream in) throws IOException {
      return new ZstdInputStream(in);
    }
  }
}
