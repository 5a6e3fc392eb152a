package dev.kith.api;

import dev.kith.storage.api.UsageException;
import java.util.List;

/**
 * Which of the LoCEC paper's studies to repeat. Every trial has the same folds.
 *
 * @param methods to set side by side
 * @param labelShares for each, every method is also tried with only that share of its labels
 * @param matrixRows for each, every method that has CommCNN is also tried with that k
 */
public record StudyOptions(
    List<TrainOptions> methods,
    CrossValidationOptions folds,
    List<Double> labelShares,
    List<Integer> matrixRows) {
  public StudyOptions {
    methods = List.copyOf(methods);
    labelShares = labelShares.stream().distinct().sorted().toList();
    matrixRows = matrixRows.stream().distinct().sorted().toList();
    if (methods.isEmpty() || folds.out() != null) {
      throw new UsageException("A study needs a method, and writes no table of predictions.");
    }
    if (!labelShares.stream().allMatch(share -> share > 0 && share <= 1)) {
      throw new UsageException(
          "Shares of labels must be above 0 and at most 1, not " + labelShares + ".");
    }
    if (!matrixRows.isEmpty() && methods.stream().noneMatch(TrainOptions::hasCommCnn)) {
      throw new UsageException("Only the methods kith and locec-cnn have a k to vary.");
    }
  }

  public static StudyOptions of(Method... methods) {
    return new StudyOptions(
        List.of(methods).stream().map(TrainOptions.DEFAULTS::withMethod).toList(),
        CrossValidationOptions.DEFAULTS,
        List.of(),
        List.of());
  }

  public StudyOptions withFolds(CrossValidationOptions folds) {
    return new StudyOptions(methods, folds, labelShares, matrixRows);
  }

  public StudyOptions withLabelShares(List<Double> labelShares) {
    return new StudyOptions(methods, folds, labelShares, matrixRows);
  }

  public StudyOptions withMatrixRows(List<Integer> matrixRows) {
    return new StudyOptions(methods, folds, labelShares, matrixRows);
  }
}
