package dev.kith.features;

import dev.kith.combine.ArcScores;
import dev.kith.job.ArcColumn;
import java.util.List;

/**
 * What the first stage believes about an arc's own edge, as logits and as probabilities, and the
 * counts that say how much its neighbours' votes are worth.
 */
public final class OwnBelief implements FeatureGroup {
  /** The clue that stands for all that the first stage read. */
  public static final String NAME = "the first stage's belief";

  private final Ego ego;
  private final ArcColumn beliefs;
  private final int[] scores;
  private long firstArc;

  public OwnBelief(Ego ego, ArcColumn beliefs) {
    this.ego = ego;
    this.beliefs = beliefs;
    scores = new int[beliefs.bytesPerArc()];
  }

  @Override
  public int width() {
    return 2 * beliefs.bytesPerArc() + 4;
  }

  @Override
  public List<Clue> clues() {
    return List.of(
        new Clue(NAME, 2 * beliefs.bytesPerArc()),
        new Clue(Clue.COMMON_FRIENDS, 1),
        new Clue(Clue.DEGREES, 2),
        new Clue(Clue.COMMUNITY_SHAPE, 1));
  }

  @Override
  public void prepare() {
    firstArc = ego.network().firstArc();
  }

  @Override
  public void write(int member, FeatureRow row) {
    for (int c = 0; c < scores.length; c++) {
      scores[c] = beliefs.unsignedByte(firstArc + member, c);
    }
    putBelief(scores, row);
    row.putLog(ego.network().inner().degree(member));
    row.putLog(ego.network().size());
    row.putLog(ego.network().friendDegree(member));
    row.putLog(ego.communities().size(ego.communities().of(member)));
  }

  /** Writes the features of the clue {@link #NAME}, from an edge's joined scores. */
  public static void putBelief(int[] scores, FeatureRow row) {
    for (int score : scores) {
      row.put(-ArcScores.nats(score));
    }
    for (int score : scores) {
      row.put(ArcScores.probability(score));
    }
  }
}
