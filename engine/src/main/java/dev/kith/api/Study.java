package dev.kith.api;

import java.util.List;

/** The trials that {@link StudyOptions} asked for, each list by method and then by the setting. */
public record Study(List<Trial> methods, List<Trial> byLabelShare, List<Trial> byMatrixRows) {

  /**
   * One cross-validation.
   *
   * @param seconds on the clock for all its folds, once the graph is divided
   */
  public record Trial(
      Method method, double labelShare, int matrixRows, CrossValidation result, double seconds) {}
}
