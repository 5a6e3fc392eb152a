package dev.kith.storage.api;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that make up a network, and how to read them. Each path is a file, a folder of parts,
 * or {@code -} for standard input.
 *
 * @param edges who is tied to whom, with any count columns
 * @param interactions more counts for those ties, wide or long
 * @param events payments, gifts or calls, each with a time and perhaps an amount. Without edges,
 *     they make the graph.
 * @param nodes people's attributes
 * @param groups who is in which chat group, and its name
 * @param directed whether a tie leads from its source to its target. Only links tell the two ends
 *     apart: types are classified as if the graph were undirected.
 * @param readmit a list of people who have withdrawn their opt-out, which the store may hold again
 */
public record Inputs(
    List<Path> edges,
    List<Path> interactions,
    List<Path> events,
    @Nullable Path nodes,
    @Nullable Path groups,
    Filters filters,
    ReadOptions readOptions,
    boolean directed,
    @Nullable Path readmit) {

  public Inputs {
    edges = List.copyOf(edges);
    interactions = List.copyOf(interactions);
    events = List.copyOf(events);
    if (edges.isEmpty() && events.isEmpty()) {
      throw new UsageException(
          "No edges were given. Name at least one file with --edges or --events.");
    }
  }

  public static Inputs ofEdges(Path... edges) {
    return ofEdges(List.of(edges));
  }

  public static Inputs ofEdges(List<Path> edges) {
    return of(edges, List.of());
  }

  public static Inputs ofEvents(Path... events) {
    return of(List.of(), List.of(events));
  }

  /** Either list may be empty, but not both. */
  public static Inputs of(List<Path> edges, List<Path> events) {
    return new Inputs(
        edges, List.of(), events, null, null, Filters.NONE, ReadOptions.DEFAULTS, false, null);
  }

  public Inputs withEvents(Path... events) {
    return new Inputs(
        edges,
        interactions,
        List.of(events),
        nodes,
        groups,
        filters,
        readOptions,
        directed,
        readmit);
  }

  public Inputs withInteractions(Path... interactions) {
    return withInteractions(List.of(interactions));
  }

  public Inputs withInteractions(List<Path> interactions) {
    return new Inputs(
        edges, interactions, events, nodes, groups, filters, readOptions, directed, readmit);
  }

  public Inputs withNodes(@Nullable Path nodes) {
    return new Inputs(
        edges, interactions, events, nodes, groups, filters, readOptions, directed, readmit);
  }

  public Inputs withGroups(@Nullable Path groups) {
    return new Inputs(
        edges, interactions, events, nodes, groups, filters, readOptions, directed, readmit);
  }

  public Inputs withFilters(Filters filters) {
    return new Inputs(
        edges, interactions, events, nodes, groups, filters, readOptions, directed, readmit);
  }

  public Inputs withReadOptions(ReadOptions readOptions) {
    return new Inputs(
        edges, interactions, events, nodes, groups, filters, readOptions, directed, readmit);
  }

  public Inputs withDirected(boolean directed) {
    return new Inputs(
        edges, interactions, events, nodes, groups, filters, readOptions, directed, readmit);
  }

  public Inputs withReadmit(@Nullable Path readmit) {
    return new Inputs(
        edges, interactions, events, nodes, groups, filters, readOptions, directed, readmit);
  }

  /** Every path that is read, the lists of people to exclude and readmit among them. */
  public List<Path> files() {
    List<Path> files = new ArrayList<>(edges);
    files.addAll(interactions);
    files.addAll(events);
    Stream.of(nodes, groups, readOptions.exclude(), readmit)
        .filter(Objects::nonNull)
        .forEach(files::add);
    return List.copyOf(files);
  }
}
