package dev.kith.features;

import dev.kith.ego.Division;
import dev.kith.ego.EgoNetwork;
import dev.kith.ego.LocalCommunities;

/** The ego that a worker has in hand: what every group of features reads. */
public final class Ego {
  private final Columns columns;
  private final Division.Cursor cursor;
  private final EgoAttributes attributes;
  private final InnerInteractions interactions;

  public Ego(Columns columns, Division division) {
    this.columns = columns;
    cursor = division.newCursor();
    attributes = new EgoAttributes(columns, cursor.network());
    interactions = new InnerInteractions(columns, cursor.network(), cursor.communities());
  }

  public void load(int person) {
    cursor.moveTo(person);
    attributes.fetch();
    interactions.forget();
  }

  /** Loads what needs no division: the network and the attributes. */
  void loadUndivided(int person) {
    cursor.network().extract(person);
    attributes.fetch();
  }

  public Columns columns() {
    return columns;
  }

  public EgoNetwork network() {
    return cursor.network();
  }

  public LocalCommunities communities() {
    return cursor.communities();
  }

  EgoAttributes attributes() {
    return attributes;
  }

  InnerInteractions interactions() {
    return interactions;
  }
}
