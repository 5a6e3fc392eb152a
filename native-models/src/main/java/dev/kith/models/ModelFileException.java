package dev.kith.models;

import java.io.IOException;

/** A file that was read but cannot be used as a model. The message does not name the file. */
public final class ModelFileException extends IOException {
  private static final long serialVersionUID = 1;

  /** What is wrong with the file. */
  public enum Problem {
    NOT_A_MODEL,
    CORRUPT,
    TOO_NEW
  }

  private final Problem problem;

  ModelFileException(Problem problem, String message) {
    super(message);
    this.problem = problem;
  }

  static ModelFileException corrupt(String detail) {
    return new ModelFileException(Problem.CORRUPT, "the model is corrupt: " + detail);
  }

  public Problem problem() {
    return problem;
  }
}
