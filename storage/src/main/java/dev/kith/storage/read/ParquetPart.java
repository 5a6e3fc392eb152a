package dev.kith.storage.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowReader;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.ColumnSchema;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.KithException;
import dev.kith.storage.cell.BadRow;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file. Its values become the cells that the same table would have as text; nested
 * columns are left out.
 */
final class ParquetPart implements Part {
  private static final int BLOCK_CELLS = 1 << 15;
  private static final Set<CompressionCodec> CODECS =
      EnumSet.of(
          CompressionCodec.UNCOMPRESSED,
          CompressionCodec.SNAPPY,
          CompressionCodec.ZSTD,
          CompressionCodec.GZIP);

  // Held here because the log manager would forget the level of a logger that nobody holds.
  private static final Logger LIBRARY_LOG = Logger.getLogger("dev.hardwood");

  static {
    if (LIBRARY_LOG.getLevel() == null) {
      LIBRARY_LOG.setLevel(Level.OFF);
    }
  }

  private final HardwoodContext context;
  private final ParquetFileReader file;
  private final List<ColumnSchema> columns;
  private final RowReader rows;
  private final Layout layout;
  private final long bytes;
  private @Nullable Block firstBlock;
  private long blocks;

  private ParquetPart(
      HardwoodContext context, ParquetFileReader file, Source source, ReadContext reading)
      throws IOException {
    this.context = context;
    this.file = file;
    this.bytes = source.size();
    this.columns =
        file.getFileSchema().getColumns().stream()
            .filter(column ->
                column.maxRepetitionLevel() == 0
                    && column.fieldPath().toString().equals(column.name()))
            .toList();
    if (columns.size() > Limits.COLUMNS) {
      throw Layout.tooWide(columns.size());
    }
    requireKnownCodecs(file);
    List<String> names = columns.stream().map(ColumnSchema::name).toList();
    this.rows =
        file.buildRowReader()
            .projection(
                names.size() == file.getFileSchema().getColumnCount()
                    ? ColumnProjection.all()
                    : ColumnProjection.columns(names.toArray(String[]::new)))
            .build();
    List<Row> sample = new ArrayList<>();
    try {
      firstBlock = read(rows, columns);
      Row row = new Row();
      if (firstBlock != null) {
        firstBlock.parse(
            row,
            () -> {
              if (sample.size() < SAMPLE_ROWS) {
                sample.add(row.copy());
              }
            });
      }
      this.layout =
          new Layout(
              source,
              reading.shape(),
              reading.options().withDecimalMark('.'),
              new Layout.Found("Parquet", ',', false, names, names.size(), sample),
              reading.workers());
    } catch (IOException | RuntimeException e) {
      rows.close();
      throw e;
    }
  }

  static Part open(Source source, ReadContext reading) throws IOException {
    // Without threads of its own, or the library would take every processor.
    HardwoodContext context = HardwoodContext.create(0);
    ParquetFileReader file = null;
    try {
      file = ParquetFileReader.open(InputFile.of(source.path()), context);
      return new ParquetPart(context, file, source, reading);
    } catch (IOException | RuntimeException | InternalError e) {
      if (file != null) {
        file.close();
      }
      context.close();
      if (e instanceof BadRow) {
        throw new BadInputException(source.name() + ": " + e.getMessage(), e);
      } else if (e instanceof KithException known) {
        throw known;
      }
      throw toReadError(e);
    }
  }

  private static void requireKnownCodecs(ParquetFileReader file) {
    for (RowGroup group : file.getFileMetaData().rowGroups()) {
      for (ColumnChunk chunk : group.columns()) {
        CompressionCodec codec = chunk.metaData().codec();
        if (!CODECS.contains(codec)) {
          throw BadRow.ambiguous(
              "it is compressed with " + codec + ". Save it with snappy, zstd or gzip.");
        }
      }
    }
  }

  /**
   * The library reports corruption with any kind of exception, so the cause is kept for {@code
   * Failures.reading} to find a transient error in. A failed read of a mapping is an InternalError.
   */
  private static IOException toReadError(Throwable cause) {
    return new IOException(
        "the Parquet file is cut short, damaged or of a kind that is not supported ("
            + cause.getMessage()
            + ")",
        cause);
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public long position() {
    double blocksInAll = (double) promisedRows() * columns.size() / BLOCK_CELLS;
    return (long) (bytes * Math.min(1, blocks / blocksInAll));
  }

  @Override
  public long linesAbove() {
    return 0;
  }

  @Override
  public long promisedRows() {
    return file.getFileMetaData().numRows();
  }

  @Override
  public @Nullable Block next() throws IOException {
    blocks++;
    Block first = firstBlock;
    firstBlock = null;
    return first != null ? first : read(rows, columns);
  }

  private static @Nullable Block read(RowReader rows, List<ColumnSchema> columns)
      throws IOException {
    List<@Nullable Object> cells = new ArrayList<>();
    try {
      while (cells.size() < BLOCK_CELLS && rows.hasNext()) {
        rows.next();
        for (int i = 0; i < columns.size(); i++) {
          cells.add(rows.isNull(i) ? null : value(rows, i, columns.get(i)));
        }
      }
    } catch (RuntimeException | InternalError e) {
      throw toReadError(e);
    }
    return cells.isEmpty()
        ? null
        : (row, each) -> {
          row.line = 1;
          for (int start = 0; start < cells.size(); start += columns.size(), row.line++) {
            row.clear();
            for (int i = 0; i < columns.size(); i++) {
              add(row, cells.get(start + i));
            }
            each.run();
          }
          return 0;
        };
  }

  private static Object value(RowReader rows, int index, ColumnSchema column) {
    if (column.logicalType() instanceof LogicalType.IntType type && !type.isSigned()) {
      return column.type() == PhysicalType.INT64
          ? Long.toUnsignedString(rows.getLong(index))
          : Long.valueOf(Integer.toUnsignedLong(rows.getInt(index)));
    }
    return rows.getValue(index);
  }

  private static void add(Row row, @Nullable Object value) {
    switch (value) {
      case null -> row.add("", false);
      case String text -> row.add(text, true);
      case Long number -> row.add(number);
      case Integer number -> row.add(number);
      case BigDecimal number -> row.add(number.stripTrailingZeros().toPlainString(), true);
      case Number number -> {
        // A whole float is exact only up to its precision. Past that it stays text, and fails as an
        // id.
        double real = number.doubleValue();
        if (real == Math.rint(real)
            && Math.abs(real) < (number instanceof Float ? 0x1p24 : 0x1p53)) {
          row.add((long) real);
        } else {
          row.add(number.toString().replaceFirst("E(?=\\d)", "E+"), false);
        }
      }
      case byte[] bytes -> row.add(text(bytes), true);
      default -> row.add(value.toString(), true);
    }
  }

  /**
   * Hive and Impala write text without saying that it is. Other bytes become hex, so that they stay
   * distinct.
   */
  private static String text(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return Arrays.equals(text.getBytes(UTF_8), bytes) && text.chars().allMatch(c -> c >= ' ')
        ? text
        : HexFormat.of().formatHex(bytes);
  }

  @Override
  public void close() throws IOException {
    try (context;
        file) {
      rows.close();
    }
  }
}
