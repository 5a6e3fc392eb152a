package dev.kith.features;

import dev.kith.events.Lexicon;
import dev.kith.events.Log;
import dev.kith.storage.Attribute;
import dev.kith.storage.Events;
import dev.kith.storage.Graph;
import dev.kith.storage.Groups;
import dev.kith.storage.Interactions;
import dev.kith.storage.Store;
import dev.kith.storage.api.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A store's interactions, attributes and events, seen through a model's {@link Encoding}. Columns
 * are matched by name, and those that the model does not know are ignored. Thread-safe.
 */
public final class Columns {
  private final Encoding encoding;
  private final Interactions stored;
  private final List<String> interactions;
  private final int[] storedColumn;
  private final List<AttributeFeatures> attributes;
  private final Graph graph;
  private final @Nullable Log log;
  private final @Nullable GroupTypes groupTypes;

  /** The place of the events' counts among the interactions, or -1. */
  private final int eventColumn;

  /** Refuses a store that lacks one of the encoding's columns. */
  public Columns(Encoding encoding, Store store) {
    this.encoding = encoding;
    graph = store.graph();
    Lexicon lexicon = encoding.lexicon();
    log = lexicon == null ? null : new Log(lexicon, store.events());
    Groups groups = store.groups();
    if (groups == null && !encoding.rules().isEmpty()) {
      throw new BadInputException(
          "Rules read the names of groups, and this graph has none. Give them with --groups.");
    }
    groupTypes =
        groups == null || encoding.rules().isEmpty()
            ? null
            : new GroupTypes(encoding.rules(), groups);
    stored = store.interactions();
    interactions = encoding.interactions();
    eventColumn = interactions.indexOf(Events.COLUMN);
    storedColumn =
        interactions.stream()
            .mapToInt(name -> place("interaction column", name, stored.names()))
            .toArray();
    List<AttributeFeatures> features = new ArrayList<>();
    for (Encoding.Scale scale : encoding.numbers()) {
      features.add(
          new AttributeFeatures.Numeric(
              scale, attribute(store, "numeric", scale.name(), Attribute.Numeric.class)));
    }
    for (Encoding.Categories text : encoding.texts()) {
      features.add(text(text, store));
    }
    attributes = List.copyOf(features);
  }

  /** A column that is empty throughout has no kind of its own, and is stored as numeric. */
  private static AttributeFeatures text(Encoding.Categories text, Store store) {
    for (Attribute attribute : store.attributes()) {
      if (attribute instanceof Attribute.Numeric numeric
          && numeric.name().equals(text.name())
          && IntStream.range(0, store.people())
              .allMatch(person -> Float.isNaN(numeric.value(person)))) {
        return new AttributeFeatures.Text(text, _ -> -1, List.of());
      }
    }
    Attribute.Text stored = attribute(store, "text", text.name(), Attribute.Text.class);
    return new AttributeFeatures.Text(text, stored::code, stored.values());
  }

  private static <A extends Attribute> A attribute(
      Store store, String kind, String name, Class<A> type) {
    List<A> ofKind = store.attributes().stream().filter(type::isInstance).map(type::cast).toList();
    return ofKind.get(
        place(kind + " attribute", name, ofKind.stream().map(Attribute::name).toList()));
  }

  private static int place(String kind, String name, List<String> present) {
    if (!present.contains(name)) {
      throw new BadInputException(
          "The model needs the %s \"%s\", but this graph has %s. Give the graph the same columns, or train a model on it."
              .formatted(
                  kind, name, present.isEmpty() ? "none" : "only " + String.join(", ", present)));
    }
    return present.indexOf(name);
  }

  public Encoding encoding() {
    return encoding;
  }

  List<String> interactions() {
    return interactions;
  }

  /** Writes the counts of {@code arcs[from..to)} as rows that lie {@code step} floats apart. */
  public void gatherCounts(long[] arcs, int from, int to, float[] into, int step) {
    for (int column = 0; column < storedColumn.length; column++) {
      stored.gather(storedColumn[column], arcs, from, to, into, column, step);
    }
  }

  /** Null unless the model has rules. */
  public @Nullable GroupTypes groupTypes() {
    return groupTypes;
  }

  /** The events, unless the model reads none. */
  public @Nullable Log log() {
    return log;
  }

  /**
   * Whether the number of events is among the interactions, as it is unless it was filtered out.
   */
  public boolean countsEvents() {
    return eventColumn >= 0;
  }

  /** Writes the number of events on each of the first arcs. */
  void gatherEvents(long[] arcs, int count, float[] into) {
    stored.gather(storedColumn[eventColumn], arcs, 0, count, into, 0, 1);
  }

  Graph graph() {
    return graph;
  }

  /** How many features describe one person. */
  int attributeWidth() {
    return attributes.stream().mapToInt(attribute -> attribute.names().size()).sum();
  }

  List<AttributeFeatures> attributes() {
    return attributes;
  }
}
