package dev.kith.api;

import java.util.Locale;

/** How {@link Method#CASM} reads a pair's events: as its paper does, or as one of its baselines. */
public enum SequenceModel {
  /** Vectors from the amount-date graph, the cross layer, an LSTM and user-aware attention. */
  CASM,
  /** The mean of an LSTM's states. */
  LSTM_MEAN,
  /** Their maximum. */
  LSTM_MAX,
  /** Both. */
  LSTM_MEAN_MAX,
  /** The maximum of a convolution over them. */
  LSTM_CNN,
  /** Self-attention over them. */
  LSTM_ATTENTION,
  /** User-aware attention over the events themselves. */
  ATTENTION_ONLY,
  /** Self-attention over an LSTM in both directions. */
  BILSTM_ATTENTION,
  /** Self-attention over the cross layer. */
  CROSS_ATTENTION,
  /** Logistic regression on the mean vectors of the amounts and of the dates. */
  LOGISTIC;

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
