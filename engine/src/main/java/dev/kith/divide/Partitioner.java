package dev.kith.divide;

import dev.kith.api.Divider;
import dev.kith.storage.api.UsageException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Locale;

/**
 * Divides ego networks into local communities. It belongs to one worker, and allocates nothing once
 * it has seen its largest graph. The result depends on the graph and the vector width alone.
 */
public final class Partitioner {
  /** One real divider's part of the ego in hand, and of all egos so far. */
  private static final class Share {
    final IntArrayList chosen = new IntArrayList();
    long edges;
    long components;
  }

  private final Divider divider;
  private final Components components = new Components();
  private final ExactGirvanNewman exact;
  private final BatchGirvanNewman batch;
  private final Louvain louvain;
  private final Share exactShare = new Share();
  private final Share batchShare = new Share();
  private final Share louvainShare = new Share();
  private int[] numbers = new int[0];

  /**
   * Makes the scratch space for one worker.
   *
   * @param poll called often during long work; it throws to cancel, and the partitioner must then
   *     be dropped
   */
  public Partitioner(Divider divider, Runnable poll) {
    this.divider = divider;
    exact = new ExactGirvanNewman(poll);
    batch = new BatchGirvanNewman(poll);
    louvain = new Louvain(poll);
  }

  /**
   * Puts each vertex's community in {@code community}, numbered from 0 in order of their lowest
   * member, and returns how many there are.
   *
   * @throws UsageException if the graph is beyond the reach of {@code gn} or {@code gn-batch}
   */
  public int divide(LocalGraph graph, int[] community) {
    components.find(graph);
    assignComponents(community);
    if (!exactShare.chosen.isEmpty()) {
      exact.divide(components, exactShare.chosen, community);
    }
    if (!batchShare.chosen.isEmpty()) {
      batch.divide(components, batchShare.chosen, community);
    }
    if (!louvainShare.chosen.isEmpty()) {
      louvain.divide(components, louvainShare.chosen, community);
    }
    return renumber(community, graph.vertices());
  }

  /** How many edges a divider has taken so far; for {@code auto}, all of them together. */
  public long edgesDividedBy(Divider taker) {
    return taker == Divider.AUTO
        ? exactShare.edges + batchShare.edges + louvainShare.edges
        : share(taker).edges;
  }

  /** Likewise for connected components. Friends without an edge need no divider. */
  public long componentsDividedBy(Divider taker) {
    return taker == Divider.AUTO
        ? exactShare.components + batchShare.components + louvainShare.components
        : share(taker).components;
  }

  /** Hands each component to a divider, and labels lone vertices with themselves. */
  private void assignComponents(int[] label) {
    exactShare.chosen.clear();
    batchShare.chosen.clear();
    louvainShare.chosen.clear();
    long pairs = 0;
    for (int component = 0; component < components.count(); component++) {
      int vertices = components.vertices(component);
      int edges = components.edges(component);
      if (edges == 0) {
        int v = components.member(component, 0);
        label[v] = v;
        continue;
      }
      Divider taker = divider == Divider.AUTO ? Costs.choose(vertices) : divider;
      if (taker == Divider.GN) {
        pairs += (long) vertices * vertices;
      }
      boolean tableIsFull = taker == Divider.GN && pairs > Costs.MAX_GN_PAIRS;
      if (tableIsFull || !Costs.isWithinReach(taker, vertices, edges)) {
        if (divider != Divider.AUTO) {
          throw beyondReach();
        }
        taker = Divider.LOUVAIN;
      }
      Share share = share(taker);
      share.chosen.add(component);
      share.edges += edges;
      share.components++;
    }
  }

  private UsageException beyondReach() {
    return new UsageException(
        String.format(
            Locale.ROOT,
            "A person has %,d friends with %,d ties among them, which is too much for the divider"
                + " %s. Use --divider auto or --divider louvain.",
            components.graph().vertices(),
            components.graph().edges(),
            divider));
  }

  private Share share(Divider taker) {
    return taker == Divider.GN ? exactShare : taker == Divider.GN_BATCH ? batchShare : louvainShare;
  }

  /** Replaces labels, which are vertices, by numbers in order of appearance. */
  private int renumber(int[] label, int vertices) {
    numbers = Scratch.fit(numbers, vertices);
    Arrays.fill(numbers, 0, vertices, -1);
    int count = 0;
    for (int v = 0; v < vertices; v++) {
      if (numbers[label[v]] < 0) {
        numbers[label[v]] = count++;
      }
      label[v] = numbers[label[v]];
    }
    return count;
  }
}
