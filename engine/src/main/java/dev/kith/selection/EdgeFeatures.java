package dev.kith.selection;

import dev.kith.api.Rule;
import dev.kith.features.GroupTypes;
import dev.kith.storage.Attribute;
import dev.kith.storage.Events;
import dev.kith.storage.Graph;
import dev.kith.storage.Groups;
import dev.kith.storage.Interactions;
import dev.kith.storage.Store;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The features on which edges are compared. Each has a bounded cost and needs no division. */
final class EdgeFeatures {
  static final String DEGREE = "degree";

  private static final int MAX_NEIGHBOR_PROBES = 24;
  private static final double MIN_VALUE_FREQUENCY = 0.02;

  private EdgeFeatures() {}

  static List<EdgeFeature> createForStructure(Graph graph) {
    return List.of(
        new EdgeFeature(DEGREE, (a, b, _) -> Math.min(graph.degree(a), graph.degree(b))),
        new EdgeFeature(DEGREE, (a, b, _) -> Math.max(graph.degree(a), graph.degree(b))),
        new EdgeFeature("common neighbors", (a, b, _) -> estimateOverlap(graph, a, b)));
  }

  /** The fraction of the lower-degree endpoint's neighbors that the other endpoint shares. */
  private static float estimateOverlap(Graph graph, int node, int other) {
    int degree = graph.degree(node);
    if (degree > graph.degree(other)) {
      return estimateOverlap(graph, other, node);
    }
    int probeCount = Math.min(degree, MAX_NEIGHBOR_PROBES);
    int commonCount = 0;
    for (long probe = 0; probe < probeCount; probe++) {
      int neighbor = graph.target(graph.firstArc(node) + probe * degree / probeCount);
      commonCount += graph.findArc(other, neighbor) >= 0 ? 1 : 0;
    }
    return (float) commonCount / probeCount;
  }

  /** The interaction columns, the number of events, and the common groups of each rule's type. */
  static List<EdgeFeature> createForCounts(Store store, List<Rule> rules) {
    List<EdgeFeature> features = new ArrayList<>();
    Interactions interactions = store.interactions();
    IntStream.range(0, interactions.names().size())
        .forEach(column ->
            features.add(
                new EdgeFeature(
                    interactions.names().get(column),
                    (_, _, arc) -> interactions.count(arc, column))));
    Events events = store.events();
    if (!events.isEmpty() && !interactions.names().contains(Events.COLUMN)) {
      features.add(new EdgeFeature(Events.COLUMN, (_, _, arc) -> events.count(arc)));
    }
    Groups groups = store.groups();
    if (groups != null && !rules.isEmpty()) {
      GroupTypes groupTypes = new GroupTypes(rules, groups);
      IntStream.range(0, groupTypes.types().size())
          .forEach(type ->
              features.add(
                  new EdgeFeature(
                      Groups.COLUMN, (a, b, _) -> groupTypes.countCommonGroups(a, b, type))));
    }
    return features;
  }

  /** The amount and time of an edge's latest event. */
  static List<EdgeFeature> createForEvents(Events events) {
    if (events.isEmpty()) {
      return List.of();
    }
    return List.of(
        new EdgeFeature(
            Events.COLUMN,
            (_, _, arc) ->
                replaceNaN(
                    events.count(arc) == 0
                        ? Float.NaN
                        : (float) events.amount(events.first(arc + 1) - 1))),
        new EdgeFeature(
            Events.COLUMN,
            (_, _, arc) ->
                events.count(arc) == 0
                    ? -1
                    : (float) (events.time(events.first(arc + 1) - 1) - events.earliest())));
  }

  static List<EdgeFeature> createForAttribute(Attribute attribute, EdgeSample sample) {
    return switch (attribute) {
      case Attribute.Numeric numeric -> createForNumber(numeric);
      case Attribute.Text text -> createForText(text, sample);
    };
  }

  private static List<EdgeFeature> createForNumber(Attribute.Numeric attribute) {
    String name = attribute.name();
    return List.of(
        new EdgeFeature(
            name,
            (a, b, _) -> Math.min(replaceNaN(attribute.value(a)), replaceNaN(attribute.value(b)))),
        new EdgeFeature(
            name,
            (a, b, _) -> Math.max(replaceNaN(attribute.value(a)), replaceNaN(attribute.value(b)))),
        new EdgeFeature(
            name, (a, b, _) -> replaceNaN(Math.abs(attribute.value(a) - attribute.value(b)))));
  }

  private static List<EdgeFeature> createForText(Attribute.Text attribute, EdgeSample sample) {
    String name = attribute.name();
    List<EdgeFeature> features = new ArrayList<>();
    features.add(
        new EdgeFeature(name, (a, b, _) -> attribute.code(a) == attribute.code(b) ? 1 : 0));
    features.add(createEndpointCount(name, node -> attribute.code(node) < 0));
    for (int code : findCommonCodes(attribute, sample)) {
      features.add(createEndpointCount(name, node -> attribute.code(node) == code));
    }
    return features;
  }

  /** The values that are common at the endpoints of the labelled or of the unlabelled rows. */
  private static int[] findCommonCodes(Attribute.Text attribute, EdgeSample sample) {
    int[] rows = sample.selectBalancedRows();
    Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
    for (int row : rows) {
      counts.addTo(attribute.code(sample.getSource(row)), 1);
      counts.addTo(attribute.code(sample.getTarget(row)), 1);
    }
    return counts
        .keySet()
        .intStream()
        .filter(code -> code >= 0 && counts.get(code) >= MIN_VALUE_FREQUENCY * 2 * rows.length)
        .sorted()
        .toArray();
  }

  private static EdgeFeature createEndpointCount(String name, IntPredicate matches) {
    return new EdgeFeature(
        name, (a, b, _) -> (matches.test(a) ? 1 : 0) + (matches.test(b) ? 1 : 0));
  }

  /** A missing value sorts before every number. */
  static float replaceNaN(float value) {
    return Float.isNaN(value) ? Float.NEGATIVE_INFINITY : value;
  }
}
