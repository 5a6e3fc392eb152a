package dev.kith.api;

import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How to cross-validate a method.
 *
 * @param repeats how many times the labels are dealt into folds afresh
 * @param out a table for the out-of-fold predictions of every repeat, or null
 */
public record CrossValidationOptions(Split split, int folds, int repeats, @Nullable Path out) {
  public static final CrossValidationOptions DEFAULTS =
      new CrossValidationOptions(Split.PERSON, 5, 1, null);

  /** What a fold holds out. */
  public enum Split {
    /** Single labels: the score for edges near labels. */
    EDGE,
    /** All labels of a reporter: the score for people nobody asked. */
    PERSON
  }

  public CrossValidationOptions {
    if (folds < 2) {
      throw new UsageException("Cross-validation needs 2 folds or more, not " + folds + ".");
    }
    if (repeats < 1) {
      throw new UsageException("Cross-validation needs 1 repeat or more, not " + repeats + ".");
    }
  }

  public CrossValidationOptions withSplit(Split split) {
    return new CrossValidationOptions(split, folds, repeats, out);
  }

  public CrossValidationOptions withFolds(int folds) {
    return new CrossValidationOptions(split, folds, repeats, out);
  }

  public CrossValidationOptions withRepeats(int repeats) {
    return new CrossValidationOptions(split, folds, repeats, out);
  }

  public CrossValidationOptions withOut(@Nullable Path out) {
    return new CrossValidationOptions(split, folds, repeats, out);
  }
}
