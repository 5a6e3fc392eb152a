package dev.kith.embed;

import dev.kith.storage.Directions;
import dev.kith.storage.Graph;
import dev.kith.storage.Interactions;
import dev.kith.storage.Store;
import dev.kith.storage.api.UsageException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The people of a store, with ties weighted by one of its columns or all alike. */
public final class StoreGraph implements WalkGraph {
  private static final int NO_COLUMN = -1;

  private final Graph graph;
  private final Interactions counts;
  private final Directions directions;
  private final int column;
  private final boolean directed;

  /** Walks follow the direction of ties if {@code directed} is set and the store has any. */
  public StoreGraph(Store store, @Nullable String weights, boolean directed) {
    graph = store.graph();
    counts = store.interactions();
    directions = store.directions();
    column = weights == null ? NO_COLUMN : find(weights, counts.names());
    this.directed = directed && directions.isDirected();
  }

  private static int find(String name, List<String> columns) {
    int column = columns.indexOf(name.strip().toLowerCase(Locale.ROOT));
    if (column < 0) {
      throw new UsageException(
          "Cannot weigh the walks by \"%s\": the graph has %s."
              .formatted(
                  name,
                  columns.isEmpty()
                      ? "no columns of counts"
                      : "only the columns " + String.join(", ", columns)));
    }
    return column;
  }

  @Override
  public int nodes() {
    return graph.people();
  }

  @Override
  public long firstArc(int node) {
    return graph.firstArc(node);
  }

  @Override
  public int target(long arc) {
    return graph.target(arc);
  }

  @Override
  public long findArc(int from, int to) {
    return graph.findArc(from, to);
  }

  @Override
  public boolean weighted() {
    return directed || column != NO_COLUMN;
  }

  @Override
  public float weight(long arc) {
    return directed && (directions.of(arc) & Directions.OUT) == 0 ? 0 : undirectedWeight(arc);
  }

  @Override
  public float undirectedWeight(long arc) {
    return column == NO_COLUMN ? 1 : counts.count(arc, column);
  }
}
