package dev.kith.storage.read;

import dev.kith.storage.api.Role;

/** The kinds of table, and what the reader may expect of each. */
public enum Shape {
  EDGES("edges", 2),
  INTERACTIONS("interactions", 2),
  /** Events that belong to a table of edges. */
  EVENTS("events", 2),
  /** Events that make the edges. */
  EVENTS_ALONE("events", 2),
  NODES("nodes", 1),
  GROUPS("groups", 1),
  LABELS("labels", 2),
  PAIRS("pairs", 2),
  PREDICTIONS("predictions", 2),
  SCORES("scores", 1),
  PEOPLE("people", 1),
  EXCLUDE("exclude", 1);

  final String noun;

  /** How many columns name people. */
  final int keys;

  Shape(String noun, int keys) {
    this.noun = noun;
    this.keys = keys;
  }

  /** Whether its rows make the graph, so that options about tables are meant for it. */
  public boolean makesEdges() {
    return this == EDGES || this == EVENTS_ALONE;
  }

  /** Whether its rows are read one by one against a graph whose nodes are all known. */
  boolean isLookup() {
    return !makesEdges() && this != NODES && this != INTERACTIONS && this != EVENTS;
  }

  /** Whether a line may hold a single field, so that spaces in it need not be separators. */
  boolean isList() {
    return this == PEOPLE || this == EXCLUDE;
  }

  /** Whether rows may leave off their last cells. Elsewhere a short row is a sign of a cut file. */
  boolean isRagged() {
    return this == LABELS || this == GROUPS || isList();
  }

  /** Whether an option that names this role's column is meant for this table above all. */
  boolean owns(Role role) {
    return switch (role) {
      case SOURCE, TARGET -> makesEdges();
      case TIME -> this == EVENTS_ALONE;
      case AMOUNT -> this == EVENTS || this == EVENTS_ALONE;
      case ID -> this == NODES;
      case TYPE -> this == LABELS;
      default -> false;
    };
  }
}
