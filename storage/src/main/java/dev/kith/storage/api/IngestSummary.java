package dev.kith.storage.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What ingest understood of its inputs.
 *
 * @param tables how each table was read
 * @param edges pairs of people who are tied, in either direction
 * @param directedTies ties that lead from one person to another, two for a mutual edge; 0 if the
 *     graph is undirected
 * @param interactions the names of the store's count columns
 * @param attributes the names of the store's attributes
 * @param repeats rows of edges that named a pair again, either way round unless the graph is
 *     directed; their counts were added
 * @param selfLoops rows that tie a person to themselves, which were dropped
 * @param peopleWithoutTies people who are in the store but have no edge
 * @param highestDegrees the few people with the most friends, highest first
 * @param unknownPeopleRows rows of nodes, interactions or groups that name someone who is in no row
 *     of edges. Nodes add such a person; the others are dropped.
 * @param nonEdgeRows rows of interactions between known people who have no edge, which were dropped
 * @param conflictingAttributes values left unknown because a person's rows disagree
 * @param dropped what the exclude list and the filters took out
 * @param events null if the store has none
 */
public record IngestSummary(
    List<TableSummary> tables,
    int people,
    long edges,
    long directedTies,
    List<String> interactions,
    List<String> attributes,
    long repeats,
    long selfLoops,
    int peopleWithoutTies,
    List<Degree> highestDegrees,
    long unknownPeopleRows,
    long nonEdgeRows,
    long conflictingAttributes,
    Dropped dropped,
    @Nullable EventSummary events) {

  public IngestSummary {
    tables = List.copyOf(tables);
    interactions = List.copyOf(interactions);
    attributes = List.copyOf(attributes);
    highestDegrees = List.copyOf(highestDegrees);
  }

  public boolean directed() {
    return directedTies > 0;
  }

  /** Rows of all tables that were set aside. */
  public long badRows() {
    return tables.stream().mapToLong(TableSummary::badRows).sum();
  }

  /** A person and their number of friends. */
  public record Degree(String id, int degree) {}

  /**
   * What was left out on request.
   *
   * @param excludedPeople people on the exclude list who were found in a table
   * @param excludedRows the rows that named them
   * @param rowsOutsidePeriod rows before {@link Filters#from} or from {@link Filters#until} on
   * @param weakEdges pairs below {@link Filters#minCount}
   * @param hubs people above {@link Filters#maxDegree}
   * @param hubEdges the edges of those people
   */
  public record Dropped(
      int excludedPeople,
      long excludedRows,
      long rowsOutsidePeriod,
      long weakEdges,
      int hubs,
      long hubEdges) {}
}
