package dev.kith.api;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How to embed people, and where to write their vectors.
 *
 * @param out the file of vectors; {@code -} is standard output
 * @param weights the column of counts that weighs each tie; null if all weigh the same
 */
public record EmbedOptions(
    Path out, Format format, @Nullable String weights, Node2VecOptions node2vec) {
  /** The layout of the file. */
  public enum Format {
    /** word2vec if the name ends in .txt, .emb, .vec or .w2v, before any .gz or .zst. */
    AUTO,
    /** The columns {@code id,x0,x1...}, as CSV, TSV or Parquet by the file's name. */
    TABLE,
    /** A line with the numbers of people and dimensions, then ids and values between spaces. */
    WORD2VEC;

    /** The name on the command line. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static EmbedOptions to(Path out) {
    return new EmbedOptions(out, Format.AUTO, null, Node2VecOptions.DEFAULTS);
  }

  public boolean isWord2vec() {
    return format == Format.AUTO
        ? out.toString().matches("(?is).*\\.(txt|emb|vec|w2v)(\\.gz|\\.zst)?")
        : format == Format.WORD2VEC;
  }

  public EmbedOptions withFormat(Format format) {
    return new EmbedOptions(out, format, weights, node2vec);
  }

  public EmbedOptions withWeights(@Nullable String weights) {
    return new EmbedOptions(out, format, weights, node2vec);
  }

  public EmbedOptions withNode2vec(Node2VecOptions node2vec) {
    return new EmbedOptions(out, format, weights, node2vec);
  }
}
