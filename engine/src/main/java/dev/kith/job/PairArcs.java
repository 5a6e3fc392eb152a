package dev.kith.job;

import dev.kith.storage.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Both arcs of each of a list of edges, grouped by ego, so that work on a few edges extracts each
 * ego network once. Edge {@code e} has the <em>rows</em> {@code 2e}, from its source, and {@code 2e
 * + 1}.
 */
public final class PairArcs {
  private final IntUnaryOperator sources;
  private final IntUnaryOperator targets;
  private final int[] rows;
  private final IntArrayList starts = new IntArrayList();
  private final Ranges egos;

  public PairArcs(Graph graph, int edges, IntUnaryOperator sources, IntUnaryOperator targets) {
    this.sources = sources;
    this.targets = targets;
    long[] byEgo = new long[2 * edges];
    Arrays.setAll(byEgo, row -> (long) ego(row) << Integer.SIZE | row);
    Arrays.sort(byEgo);
    rows = Arrays.stream(byEgo).mapToInt(packed -> (int) packed).toArray();
    IntArrayList people = new IntArrayList();
    for (int i = 0; i < rows.length; i++) {
      if (i == 0 || ego(rows[i]) != ego(rows[i - 1])) {
        starts.add(i);
        people.add(ego(rows[i]));
      }
    }
    starts.add(rows.length);
    egos = Ranges.of(graph, people.toIntArray());
  }

  private int ego(int row) {
    return (row % 2 == 0 ? sources : targets).applyAsInt(row / 2);
  }

  /** The person that a row's arc leads to. */
  public int friend(int row) {
    return ego(row ^ 1);
  }

  public Ranges egos() {
    return egos;
  }

  public int rows() {
    return rows.length;
  }

  /** The rows of the ego at a position in {@link #egos}. */
  public int[] rows(int position) {
    return Arrays.copyOfRange(rows, starts.getInt(position), starts.getInt(position + 1));
  }
}
