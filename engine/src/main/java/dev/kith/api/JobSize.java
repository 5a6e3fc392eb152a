package dev.kith.api;

import dev.kith.storage.api.UsageException;

/**
 * The counts that decide what a job needs.
 *
 * @param interactions how many count columns the edges have
 * @param types how many types there are or, where types have subtypes, how many of those
 * @param labels how many edges are labelled
 */
public record JobSize(long people, long edges, int interactions, int types, long labels) {
  private static final int USUAL_DEGREE = 80;
  private static final int USUAL_INTERACTIONS = 2;
  private static final int USUAL_TYPES = 4;
  private static final long USUAL_LABELS = 100_000;
  private static final long MOST_EDGES = 1_000_000_000_000L;
  private static final int MOST_COLUMNS = 10_000;

  public JobSize {
    require("edges", edges, 1, MOST_EDGES);
    require("people", people, 2, Integer.MAX_VALUE);
    require("interaction columns", interactions, 0, MOST_COLUMNS);
    require("types", types, 1, MOST_COLUMNS);
    require("labels", labels, 0, edges);
  }

  /** With a mean degree of 80, and the rest as in {@link #of}. */
  public static JobSize ofEdges(long edges) {
    return of(Math.clamp(edges / (USUAL_DEGREE / 2), 2, Integer.MAX_VALUE), edges);
  }

  /**
   * With 2 interaction columns, 4 types, and labels on 100,000 edges or a tenth, if that is less.
   */
  public static JobSize of(long people, long edges) {
    return new JobSize(
        people, edges, USUAL_INTERACTIONS, USUAL_TYPES, Math.min(USUAL_LABELS, edges / 10));
  }

  public JobSize withInteractions(int interactions) {
    return new JobSize(people, edges, interactions, types, labels);
  }

  public JobSize withTypes(int types) {
    return new JobSize(people, edges, interactions, types, labels);
  }

  public JobSize withLabels(long labels) {
    return new JobSize(people, edges, interactions, types, labels);
  }

  private static void require(String what, long count, long least, long most) {
    if (count < least || count > most) {
      throw new UsageException(
          "The number of "
              + what
              + " must be from "
              + least
              + " to "
              + most
              + ", not "
              + count
              + ".");
    }
  }
}
