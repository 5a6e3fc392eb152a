package dev.kith.api;

import java.util.Locale;

/**
 * The groups of features that {@link Method#KITH} adds to an edge's own interactions and
 * attributes.
 */
public enum Evidence {
  /** Common friends, and the ties to them. */
  TRIANGLES,
  /** The size, density and interactions of the local community. */
  COMMUNITIES,
  /** CommCNN's scores for the local community. */
  COMM_CNN,
  /** What a first stage believes about the neighbouring ties. */
  SMOOTHING,
  /** The known labels of neighbouring ties. */
  VOTES,
  /** Who is joined to whom by chains of labels of one type. */
  CIRCLES,
  /** The amounts, hours and rhythm of the events, where the graph has any. */
  EVENTS,
  /** Which special days those events fall on, and with which amounts. */
  DATES,
  /** Of CASM: vectors from the amount-date graph, and attention over similar amounts. */
  AMOUNT_DATE_GRAPH,
  /** Of CASM: the layer in which an amount and its date scale each other. */
  CROSS,
  /** Of CASM: attention that knows the two people. Without it there is self-attention. */
  USER_ATTENTION,
  /** Of CASM: the people's node2vec vectors. */
  USER_GRAPH,
  /** Of CASM: the people's attributes. */
  PROFILE,
  /** Of CASM: summaries of the pair's events. */
  SIDE;

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
