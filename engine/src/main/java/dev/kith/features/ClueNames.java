package dev.kith.features;

import dev.kith.storage.Store;
import dev.kith.storage.api.EventSummary;

/** Renames the {@link Clue}s whose usual names mention data that a store lacks. */
public final class ClueNames {
  private ClueNames() {}

  /** Returns what the clue measures in {@code store}. Several clues may get one name. */
  public static String adaptToStore(String name, Store store) {
    EventSummary events = store.summary().events();
    boolean hasAmounts = events != null && events.withoutAmount() < events.count();
    return switch (name) {
      // Every event then has the token for a missing amount, so these features count events.
      case "their exact amounts" -> hasAmounts ? name : "number of their events";
      case "amounts on special days" -> hasAmounts ? name : "events on special days";
      case "their interactions and attributes" -> nameEdgeColumns(name, store);
      default -> name;
    };
  }

  private static String nameEdgeColumns(String name, Store store) {
    boolean hasInteractions = !store.interactions().names().isEmpty();
    boolean hasAttributes = !store.attributes().isEmpty();
    if (hasInteractions == hasAttributes) {
      return name;
    }
    return hasInteractions ? "their interactions" : "their attributes";
  }
}
