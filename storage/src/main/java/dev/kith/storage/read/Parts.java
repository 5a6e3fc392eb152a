package dev.kith.storage.read;

import static java.util.Objects.requireNonNull;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.KithException;
import dev.kith.storage.file.Failures;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The blocks of a table's files, one file after another. */
final class Parts implements AutoCloseable {
  private final Iterator<Source> sources;
  private final ReadContext context;
  private @Nullable Source source;
  private @Nullable Part part;
  private @Nullable Layout layout;
  private long bytesOfClosedParts;

  /** A block, with what its file says about the lines above the first block and the rows in all. */
  record Piece(Layout layout, Part.Block block, long linesAbove, long promisedRows) {}

  Parts(List<Source> sources, ReadContext context) {
    this.sources = sources.iterator();
    this.context = context;
  }

  /**
   * The next block, or null at the end. A file with columns gives at least one, if only an empty
   * one.
   */
  @Nullable Piece next() {
    try {
      Part.Block block = part == null ? null : part.next();
      while (block == null) {
        close();
        context.workers().poll();
        if (!sources.hasNext()) {
          return null;
        }
        source = sources.next();
        part =
            source.isParquet()
                ? ParquetPart.open(source, context)
                : TextPart.open(source, context, layout);
        if (part.layout() != null) {
          layout = part.layout();
          block = Objects.requireNonNullElse(part.next(), (_, _) -> 0);
        }
      }
      return new Piece(
          requireNonNull(layout), block, requireNonNull(part).linesAbove(), part.promisedRows());
    } catch (IOException e) {
      throw failure(e);
    } catch (UncheckedIOException e) {
      throw Failures.reading(requireNonNull(source).path(), requireNonNull(e.getCause()));
    }
  }

  /** How many bytes of all the files have been taken. */
  long position() {
    return bytesOfClosedParts + (part == null ? 0 : part.position());
  }

  private KithException failure(IOException e) {
    Source failed = requireNonNull(source);
    if (e instanceof EOFException
        || e instanceof ZipException
        || e.getClass().getName().contains("Zstd")) {
      return new BadInputException(
          failed.name()
              + ": the compressed file is truncated or damaged ("
              + Objects.toString(e.getMessage(), "it ends early")
              + "). Copy or export it again.",
          e);
    }
    return Failures.reading(failed.path(), e);
  }

  @Override
  public void close() {
    Part open = part;
    part = null;
    try {
      if (open != null) {
        bytesOfClosedParts += open.position();
        open.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
