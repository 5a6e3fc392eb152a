package dev.kith.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How well predictions agree with labels. A row left untyped is a miss. A ratio of nothing to
 * nothing is 0, and a score that has no meaning for these rows is null: none is ever NaN.
 *
 * @param rows rows scored
 * @param untyped those of them that were given no type
 * @param macroF1 mean F1 of the types that occur in the labels
 * @param macroAuc mean area under the ROC curve of each such type against the rest, a tie counting
 *     half; null without probabilities or with one type only
 * @param crossEntropy mean of -ln p(true type), with p at least 1e-7; null without probabilities
 * @param calibrationError mean gap between confidence and accuracy in ten bins of equal width,
 *     weighted by their typed rows; null without probabilities or typed rows
 * @param calibration those of the ten bins that have rows; null without probabilities
 * @param confusion rows counted by true type (outer) and predicted type (inner), both in the order
 *     of {@code types}; untyped rows are in no cell
 */
public record Scores(
    long rows,
    long untyped,
    double accuracy,
    double macroF1,
    @Nullable Double macroAuc,
    @Nullable Double crossEntropy,
    @Nullable Double calibrationError,
    @Nullable List<Bin> calibration,
    List<OfType> types,
    List<List<Long>> confusion) {

  public Scores {
    types = List.copyOf(types);
    confusion = confusion.stream().map(List::copyOf).toList();
  }

  /**
   * The scores of one type.
   *
   * @param support rows labelled with it
   */
  public record OfType(String type, double precision, double recall, double f1, long support) {}

  /** Rows of about the same confidence: its mean, and the share of them that are right. */
  public record Bin(long rows, double confidence, double accuracy) {}
}
