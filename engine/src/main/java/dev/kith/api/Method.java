package dev.kith.api;

import java.util.Locale;

/** A way to classify ties. */
public enum Method {
  /** LoCEC's communities together with triangles, smoothing, and votes of the known labels. */
  KITH,
  /** LoCEC as published: CommCNN on local communities, then logistic regression. */
  LOCEC_CNN,
  /** CASM as published: a network over each pair's sequence of events. */
  CASM,
  /** LoCEC with XGBoost in place of CommCNN. */
  LOCEC_XGB,
  /** XGBoost on a tie's own interactions and its ends' attributes. */
  XGBOOST,
  /** Votes of the labelled ties between people who are like the two ends. */
  PROBWP,
  /** A factorisation of interactions that draws the sides of triangles together. */
  ECONOMIX,
  /** {@link Rule Rules} on the names of common chat groups. It abstains where none applies. */
  GROUP_NAMES;

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
