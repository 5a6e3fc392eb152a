package dev.kith.links;

import dev.kith.api.LinkMethod;
import dev.kith.divide.Scratch;
import dev.kith.features.FeatureRow;
import dev.kith.models.Network;
import dev.kith.models.Scorer;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

/** Scores pairs by a model. One worker owns it. A pair's score does not depend on its company. */
public final class PairScorer {
  /** More pairs in a call share more lists, but no longer fit the cache. */
  public static final int MOST_AT_ONCE = 1 << 18;

  private static final int BLOCK = 96;

  private final LinkMethod method;
  private final LinkGraph graph;
  private final Pair pair;
  private final PairFeatures features;
  private final Scorer[] networks;
  private final int width;
  private final FeatureRow row = new FeatureRow();
  private final float[] block;
  private final float[] logits = new float[2 * BLOCK];
  private final float[] results = new float[BLOCK];
  private final int[] people = new int[2 * BLOCK];
  private int[] order = new int[0];
  private int[] buckets = new int[0];
  private int[] starts = new int[0];
  private long alreadyTied;
  private long farApart;

  public PairScorer(LinkGraph whole, LinkNetworks model) {
    method = model.info().options().method();
    graph = whole.view();
    pair = new Pair(graph);
    features = PairFeatures.of(method, pair);
    networks = model.networks().stream().map(Network::scorer).toArray(Scorer[]::new);
    width = networks.length == 0 ? 0 : model.networks().getFirst().architecture().inputs();
    block = new float[BLOCK * width];
  }

  /**
   * Scores the pairs from {@code from} to {@code to}. A person paired with themself gets 0, and
   * networks see a pair that is a tie as if it were not.
   *
   * @param ends each pair's source and then its target; -1 is someone who is not in the graph
   */
  public void score(int[] ends, int from, int to, float[] scores) {
    group(ends, from, to);
    for (int first = 0; first < to - from; first += BLOCK) {
      int count = Math.min(BLOCK, to - from - first);
      for (int i = 0; i < count; i++) {
        people[2 * i] = ends[2 * order[first + i]];
        people[2 * i + 1] = ends[2 * order[first + i] + 1];
      }
      graph.prefetch(people, 2 * count);
      if (networks.length == 0) {
        applyFormula(count);
      } else {
        applyNetworks(count);
      }
      for (int i = 0; i < count; i++) {
        boolean self = people[2 * i] == people[2 * i + 1] && people[2 * i] != LinkGraph.STRANGER;
        scores[order[first + i]] = self ? 0 : results[i];
      }
    }
  }

  /** Orders the pairs so that those which share their longer list mostly come together. */
  private void group(int[] ends, int from, int to) {
    int mask = HashCommon.nextPowerOfTwo(2 * (to - from)) - 1;
    order = Scratch.fit(order, to - from);
    buckets = Scratch.fit(buckets, to - from);
    starts = Scratch.zeros(starts, mask + 2);
    for (int at = from; at < to; at++) {
      buckets[at - from] = Pair.farOf(graph, ends[2 * at], ends[2 * at + 1]) & mask;
      starts[buckets[at - from] + 1]++;
    }
    for (int bucket = 0; bucket <= mask; bucket++) {
      starts[bucket + 1] += starts[bucket];
    }
    for (int at = from; at < to; at++) {
      order[starts[buckets[at - from]]++] = at;
    }
  }

  private void describe(int source, int target) {
    pair.moveTo(source, target);
    boolean tied = pair.isTie();
    if (tied) {
      alreadyTied++;
      graph.hide(source, target);
      pair.moveTo(source, target);
    }
    features.write(row);
    farApart += pair.paths == 0 ? 1 : 0;
    if (tied) {
      graph.revealAll();
    }
  }

  private void applyFormula(int count) {
    for (int i = 0; i < count; i++) {
      pair.moveTo(people[2 * i], people[2 * i + 1]);
      alreadyTied += pair.isTie() ? 1 : 0;
      results[i] = pair.formula(method);
    }
  }

  private void applyNetworks(int count) {
    row.moveTo(block, 0);
    for (int i = 0; i < count; i++) {
      describe(people[2 * i], people[2 * i + 1]);
    }
    Arrays.fill(results, 0);
    for (Scorer network : networks) {
      network.logits(block, 0, width, count, logits, 0, 2);
      for (int i = 0; i < count; i++) {
        results[i] += logits[2 * i] - logits[2 * i + 1];
      }
    }
    for (int i = 0; i < count; i++) {
      results[i] = (float) (1 / (1 + StrictMath.exp(results[i] / networks.length)));
    }
  }

  /** How many of the pairs so far were ties. */
  long alreadyTied() {
    return alreadyTied;
  }

  /** How many of those that networks scored had no path of two ties. */
  long farApart() {
    return farApart;
  }
}
