package dev.kith.storage.read;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.cell.BadRow;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file of delimited text. */
final class TextPart implements Part {
  private final TextBlocks blocks;
  private final Preamble preamble;
  private final @Nullable CandidateIds candidateIds;
  private final Charset encoding;
  private final boolean adjacency;
  private Dialect dialect = Dialect.SPACES;
  private @Nullable Layout layout;
  private @Nullable Lines firstBlock;
  private long headerLine;
  private long position;

  private TextPart(Source source, ReadContext context) throws IOException {
    Shape shape = context.shape();
    ReadOptions options = context.options();
    this.preamble = new Preamble(shape.isList());
    this.candidateIds = shape.isList() ? context.candidateIds() : null;
    this.blocks =
        new TextBlocks(
            source.text(options.encoding(), bytes -> position += bytes), context.workers());
    this.encoding = options.encoding();
    this.adjacency =
        shape == Shape.EDGES
            && (options.format() == ReadOptions.Format.DETECT
                ? source.hasAdjacencyName()
                : options.format() == ReadOptions.Format.ADJLIST);
  }

  static TextPart open(Source source, ReadContext context, @Nullable Layout earlier)
      throws IOException {
    TextPart part = new TextPart(source, context);
    Row place = new Row();
    place.line = 1;
    try {
      part.start(source, context, earlier, place);
      if (part.candidateIds != null) {
        part.addPreambleCandidates(source, context);
      }
      return part;
    } catch (BadRow e) {
      part.close();
      throw new BadInputException(
          source.name() + ", line " + (part.preamble.lines + place.line) + ": " + e.getMessage(),
          e);
    } catch (IOException | RuntimeException e) {
      part.close();
      throw e;
    }
  }

  /**
   * Works out dialect and header. On failure {@code place} has the line, counted from the preamble.
   */
  private void start(Source source, ReadContext context, @Nullable Layout earlier, Row place)
      throws IOException {
    Shape shape = context.shape();
    ReadOptions options = context.options();
    preamble.skip(blocks);
    String ahead = blocks.peek();
    requireText(ahead, place);
    dialect = dialect(ahead, shape, options.separator());
    firstBlock = blocks.next(dialect, adjacency);
    if (firstBlock == null) {
      return;
    }
    Sample sample = Sample.of(dialect, firstBlock, SAMPLE_ROWS);
    List<Row> rows = sample.rows();
    if (rows.isEmpty()) {
      dialect.parse(firstBlock, place, () -> true);
      if (blocks.next(dialect, adjacency) != null) {
        throw BadRow.ambiguous("too many empty rows come before the first one with data.");
      }
      return;
    }
    place.line = rows.getFirst().line;
    if (!adjacency && rows.getFirst().size() > Limits.COLUMNS) {
      throw Layout.tooWide(rows.getFirst().size());
    }
    Header header =
        adjacency
            ? new Header(null, options.header() == ReadOptions.Header.PRESENT ? 1 : 0)
            : preamble.format != null
                ? new Header(null, 0)
                : Header.find(sample, shape, options, context.isPerson(), earlier);
    if (header.rowsAbove() > 0) {
      headerLine = rows.get(header.rowsAbove() - 1).line;
      place.line = headerLine;
    }
    context.workers().poll();
    Sample data = new Sample(dialect, rows.subList(header.rowsAbove(), rows.size()));
    String format =
        adjacency
            ? "adjacency list"
            : Objects.requireNonNullElse(preamble.format, dialect.description());
    List<String> names =
        adjacency
            ? List.of("source", "target")
            : header.names() != null ? header.names() : impliedNames(data, shape, earlier);
    layout =
        new Layout(
            source,
            shape,
            options,
            new Layout.Found(
                format,
                dialect.separator(),
                adjacency,
                names,
                names == null ? data.usualWidth() : names.size(),
                data.rows()),
            context.workers());
  }

  /** A list such as {@code #dee} has only comments, and is a table without rows. */
  private void addPreambleCandidates(Source source, ReadContext context) {
    if (layout == null && !preamble.skippedText.toString().isBlank()) {
      firstBlock = Lines.of("");
      layout =
          new Layout(
              source,
              context.shape(),
              context.options(),
              new Layout.Found(
                  dialect.description(), dialect.separator(), false, null, 1, List.of()),
              context.workers());
    }
    context
        .candidateIds()
        .addLines(preamble.skippedText.toString(), Long.MAX_VALUE, dialect, layout);
  }

  private Dialect dialect(String ahead, Shape shape, @Nullable Character asked) {
    if (asked != null && ahead.indexOf(asked) >= 0) {
      return new Dialect(asked);
    }
    if (preamble.separator != null) {
      return new Dialect(preamble.separator);
    }
    return preamble.format != null && ahead.indexOf(',') < 0
        ? Dialect.SPACES
        : Sample.detect(ahead, shape, adjacency);
  }

  /**
   * Names from the format, from a comment just above the data, or from the part before; or null.
   */
  private @Nullable List<String> impliedNames(Sample data, Shape shape, @Nullable Layout earlier) {
    int width = data.usualWidth();
    if (preamble.format != null && width >= 2 && width <= 4) {
      return List.of("source", "target", "weight", "time").subList(0, width);
    }
    Sample comment = Sample.of(dialect, Lines.of(preamble.lastComment), 1);
    if (comment.usualWidth() == width && comment.usualHeader(shape) == 0) {
      return comment.rows().getFirst().cells();
    }
    return earlier == null ? null : earlier.namesIfWidth(width);
  }

  private void requireText(String text, Row place) {
    int undecodable = text.indexOf(TextBlocks.UNDECODABLE.charAt(0));
    int nul = text.indexOf('\0');
    if (undecodable >= 0 || nul >= 0) {
      place.line = 1L + TextBlocks.lineEnds(text, undecodable >= 0 ? undecodable : nul);
      throw BadRow.ambiguous(
          undecodable >= 0
              ? "the bytes are not "
                  + encoding
                  + ". Name the file's encoding with --encoding, such as windows-1252 or GB18030."
              : "there is a NUL character, so the file is damaged or is not "
                  + encoding
                  + " text. Name its encoding with --encoding, such as UTF-16LE.");
    }
  }

  @Override
  public @Nullable Layout layout() {
    return layout;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public long linesAbove() {
    return preamble.lines;
  }

  @Override
  public long promisedRows() {
    return preamble.entries;
  }

  @Override
  public @Nullable Block next() throws IOException {
    Lines first = firstBlock;
    if (first != null) {
      firstBlock = null;
      return (row, each) -> preamble.comments + parse(first, headerLine, row, each);
    }
    try {
      Lines text = blocks.next(dialect, adjacency);
      return text == null ? null : (row, each) -> parse(text, 0, row, each);
    } catch (BadRow tooLong) {
      // The line's number is known only once the blocks before it have been parsed.
      return Block.failing(tooLong);
    }
  }

  private int parse(Lines text, long lastLineToSkip, Row row, Runnable each) {
    if (!text.plain) {
      requireText(text.text(), row);
    }
    if (candidateIds != null) {
      candidateIds.addLines(text.text(), lastLineToSkip + 1, dialect, layout);
    }
    int[] titles = {0};
    int comments =
        dialect.parse(
            text,
            row,
            () -> {
              if (row.line > lastLineToSkip) {
                each.run();
              } else if (row.line < lastLineToSkip) {
                titles[0]++;
              }
              return true;
            });
    return comments + titles[0];
  }

  @Override
  public void close() throws IOException {
    blocks.close();
  }
}
