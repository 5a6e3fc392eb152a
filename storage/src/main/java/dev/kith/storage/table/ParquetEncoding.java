package dev.kith.storage.table;

import static dev.hardwood.metadata.RepetitionType.OPTIONAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hardwood.AbstractOutputFile;
import dev.hardwood.HardwoodContext;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ColumnBatch;
import dev.hardwood.writer.Compression;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.WriterConfig;
import dev.kith.storage.Ids;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parquet with Snappy. People are 64-bit integers if every id is one, and strings otherwise. */
final class ParquetEncoding implements Encoding {
  private static final WriterConfig CONFIG =
      WriterConfig.builder()
          .compression(Compression.snappy())
          .rowGroupBufferTargetBytes(32 << 20)
          .build();

  private final List<Column> columns;
  private final @Nullable Ids ids;

  /** It has no threads, since the library would otherwise take every processor. */
  private final HardwoodContext context = HardwoodContext.create(0);

  private final ParquetFileWriter writer;

  ParquetEncoding(OutputStream out, List<Column> columns, @Nullable Ids ids) throws IOException {
    this.columns = List.copyOf(columns);
    this.ids = ids;
    FileSchema.Builder schema = FileSchema.builder("kith");
    for (Column column : columns) {
      if (type(column) == PhysicalType.BYTE_ARRAY) {
        schema.primitive(column.name, LogicalType.string(), OPTIONAL);
      } else {
        schema.primitive(column.name, type(column), OPTIONAL);
      }
    }
    writer = ParquetFileWriter.create(new Output(out), schema.build(), context, CONFIG);
  }

  private PhysicalType type(Column column) {
    return switch (column.kind) {
      case PERSON ->
          ids != null && ids.allIntegers() ? PhysicalType.INT64 : PhysicalType.BYTE_ARRAY;
      case CHOICE, TEXT -> PhysicalType.BYTE_ARRAY;
      case DECIMAL, NUMBER -> PhysicalType.DOUBLE;
      case INTEGER -> PhysicalType.INT64;
      case FLAG -> PhysicalType.BOOLEAN;
    };
  }

  @Override
  public Rows newRows() {
    return new CellRows();
  }

  @Override
  public void append(Rows rows) throws IOException {
    CellRows cells = (CellRows) rows;
    if (!cells.numbers.isEmpty()) {
      writer
          .columnWriter()
          .writeBatch(batch -> {
            for (int index = 0; index < columns.size(); index++) {
              new ColumnCells(cells, index).addTo(batch);
            }
          });
    }
  }

  @Override
  public void finish() throws IOException {
    try (context) {
      writer.close();
    }
  }

  /** One column of some rows. */
  private final class ColumnCells {
    private final CellRows cells;
    private final int index;
    private final Column column;
    private final boolean[] empty;

    ColumnCells(CellRows cells, int index) {
      this.cells = cells;
      this.index = index;
      column = columns.get(index);
      empty = new boolean[cells.numbers.size() / columns.size()];
      for (int row = 0; row < empty.length; row++) {
        empty[row] = isEmpty(row);
      }
    }

    void addTo(ColumnBatch batch) {
      switch (type(column)) {
        case INT64 -> {
          long[] values = new long[empty.length];
          Arrays.setAll(values, row -> empty[row] ? 0 : integer(row));
          batch.longs(index, values, empty);
        }
        case DOUBLE -> {
          double[] values = new double[empty.length];
          Arrays.setAll(values, row -> Double.longBitsToDouble(number(row)));
          batch.doubles(index, values, empty);
        }
        case BOOLEAN -> {
          boolean[] values = new boolean[empty.length];
          for (int row = 0; row < values.length; row++) {
            values[row] = number(row) != 0;
          }
          batch.booleans(index, values, empty);
        }
        default -> {
          byte[][] values = new byte[empty.length][];
          Arrays.setAll(values, row -> (empty[row] ? "" : string(row)).getBytes(UTF_8));
          batch.bytes(index, values, empty);
        }
      }
    }

    private boolean isEmpty(int row) {
      String text = text(row);
      if (text != null) {
        return text.isEmpty();
      }
      return column.kind == Column.Kind.CHOICE
          ? number(row) < 0
          : column.kind == Column.Kind.DECIMAL
              && Double.isNaN(Double.longBitsToDouble(number(row)));
    }

    private long integer(int row) {
      if (column.kind != Column.Kind.PERSON) {
        return number(row);
      }
      String text = text(row);
      return text != null ? Long.parseLong(text) : requireNonNull(ids).integer((int) number(row));
    }

    private String string(int row) {
      String text = text(row);
      if (text != null) {
        return text;
      }
      int number = (int) number(row);
      return column.kind == Column.Kind.CHOICE
          ? column.values.get(number)
          : requireNonNull(ids).id(number);
    }

    private long number(int row) {
      return cells.numbers.getLong(row * columns.size() + index);
    }

    private @Nullable String text(int row) {
      return cells.texts.get(row * columns.size() + index);
    }
  }

  /** Parquet is written front to back, so any stream will do. */
  private static final class Output extends AbstractOutputFile {
    private final WritableByteChannel out;

    Output(OutputStream out) {
      super("a table");
      this.out = Channels.newChannel(new BufferedOutputStream(out, 1 << 16));
    }

    @Override
    protected void doWrite(ByteBuffer data) throws IOException {
      out.write(data);
    }

    @Override
    protected void doClose() throws IOException {
      out.close();
    }
  }
}
