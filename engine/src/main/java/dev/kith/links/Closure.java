package dev.kith.links;

import dev.kith.storage.table.Rows;
import dev.kith.types.Predictions;
import dev.kith.types.TieTypes;
import java.util.Arrays;

/**
 * The likely type of a tie that does not exist yet. Each common friend votes with the types of the
 * two ties to them, and a vote is strong where those agree: my colleague's colleague is mine.
 */
final class Closure {
  private static final int MOST_VOTERS = 32;

  /** What two ties of different types still say for each of them. */
  private static final float DISAGREEING = 0.05f;

  private final Pair pair;
  private final TieTypes ties;
  private final float[] there;
  private final float[] back;
  private final float[] votes;

  Closure(LinkGraph graph, Predictions predictions) {
    pair = new Pair(graph);
    ties = predictions.newTieTypes();
    int types = predictions.basis().types().size();
    there = new float[types];
    back = new float[types];
    votes = new float[types];
  }

  /** Writes the type and its share of the votes. The two have a common friend. */
  void write(int source, int target, Rows rows) {
    pair.moveTo(source, target);
    Arrays.fill(votes, 0);
    int voters = Math.min(pair.commons, MOST_VOTERS);
    for (int i = 0; i < voters; i++) {
      int friend = pair.common((int) ((long) i * pair.commons / voters));
      ties.probabilities(source, friend, there);
      ties.probabilities(target, friend, back);
      for (int type = 0; type < votes.length; type++) {
        votes[type] += there[type] * back[type] + DISAGREEING * (there[type] + back[type]);
      }
    }
    int best = 0;
    float total = 0;
    for (int type = 0; type < votes.length; type++) {
      best = votes[type] > votes[best] ? type : best;
      total += votes[type];
    }
    rows.choice(best).decimal(votes[best] / total);
  }
}
