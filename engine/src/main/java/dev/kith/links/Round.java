package dev.kith.links;

import static dev.kith.storage.Directions.OUT;

import dev.kith.api.LinkOptions.Negatives;
import dev.kith.storage.Graph;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Some ties, hidden together from one view of the graph, and about as many pairs that are no ties.
 * Features of both come from that view.
 */
final class Round {
  static final int FOLDS = 5;

  /** In a graph with few pairs left to tie, drawing gives up after so many tries for each. */
  private static final int MOST_TRIES = 200;

  private static final int PER_SOURCE = 4;

  /** The acceptance rate is judged only after this many sources. */
  private static final int MIN_SOURCE_COUNT = 64;

  final LinkGraph view;
  private final LinkGraph whole;
  private final SplittableRandom random;
  private final IntArrayList ends = new IntArrayList();
  private final int ties;

  /** {@code sources} are the people whom a random negative may start from. */
  Round(LinkGraph whole, int size, Negatives negatives, int[] sources, long seed) {
    this.whole = whole;
    view = whole.view();
    random = new SplittableRandom(seed);
    while (size() < size) {
      long tie = drawTie();
      if (view.leads((int) (tie >>> 32), (int) tie)) {
        view.hide((int) (tie >>> 32), (int) tie);
        add((int) (tie >>> 32), (int) tie);
      }
    }
    ties = size;
    if (negatives == Negatives.RANDOM) {
      drawAtRandom(sources);
    } else {
      drawAtTwoHops();
    }
  }

  /** Any tie of the whole graph, as its source above its target. */
  private long drawTie() {
    Graph lists = whole.lists();
    long arc;
    do {
      arc = random.nextLong(lists.arcs());
    } while ((whole.way(arc) & OUT) == 0);
    return (long) lists.source(arc) << 32 | lists.target(arc);
  }

  private void drawAtRandom(int[] sources) {
    for (int tries = 0; size() < 2 * ties && tries < MOST_TRIES * ties; tries++) {
      addUnlessTied(
          sources[random.nextInt(sources.length)], random.nextInt(whole.lists().people()));
    }
  }

  /** Sources come as often as they do among the ties, and any two-hop target is as likely. */
  private void drawAtTwoHops() {
    TwoHopTargets twoHopTargets = new TwoHopTargets(view);
    for (int tries = 0; size() < 2 * ties && tries < PER_SOURCE * ties; tries++) {
      // Below one negative for PER_SOURCE sources, this loop cannot fill the round.
      if (tries >= MIN_SOURCE_COUNT && PER_SOURCE * (size() - ties) < tries) {
        drawFromNonNeighbors(twoHopTargets);
        return;
      }
      int source = (int) (drawTie() >>> 32);
      drawTargets(source, twoHopTargets.find(source));
    }
  }

  /** For near-cliques, where rejection sampling would reject nearly every target. */
  private void drawFromNonNeighbors(TwoHopTargets twoHopTargets) {
    int maxSourceCount = MIN_SOURCE_COUNT + ties / PER_SOURCE;
    for (int tries = 0; size() < 2 * ties && tries < maxSourceCount; tries++) {
      int source = (int) (drawTie() >>> 32);
      drawTargets(
          source,
          Arrays.stream(twoHopTargets.find(source))
              .filter(target -> target != source && !whole.leads(source, target))
              .toArray());
    }
  }

  private void drawTargets(int source, int[] targets) {
    for (int i = 0; i < PER_SOURCE && targets.length > 0 && size() < 2 * ties; i++) {
      addUnlessTied(source, targets[random.nextInt(targets.length)]);
    }
  }

  private void addUnlessTied(int source, int target) {
    if (source != target && !whole.leads(source, target)) {
      add(source, target);
    }
  }

  private void add(int source, int target) {
    ends.add(source);
    ends.add(target);
  }

  int size() {
    return ends.size() / 2;
  }

  boolean isTie(int pair) {
    return pair < ties;
  }

  int source(int pair) {
    return ends.getInt(2 * pair);
  }

  int target(int pair) {
    return ends.getInt(2 * pair + 1);
  }

  /** It follows from the two people, so they are in one fold whichever rounds draw them. */
  int fold(int pair) {
    long lesser = Math.min(source(pair), target(pair));
    long both = lesser << 32 | Math.max(source(pair), target(pair));
    return Math.floorMod(HashCommon.murmurHash3(both), FOLDS);
  }
}
