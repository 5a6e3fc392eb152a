package dev.kith.features;

import dev.kith.divide.Scratch;
import java.util.List;

/** A classifier's scores for each of an ego's ties, from other features of them. */
public final class TieScores implements FeatureGroup {
  private static final int BATCH = 256;

  private final Ego ego;
  private final FeatureGroup inputs;
  private final RowScorer scorer;
  private final Clue clue;
  private final float[] batch;
  private final FeatureRow cursor = new FeatureRow();
  private float[] scores = new float[0];

  /** The clue names the scores, and gives their number. */
  public TieScores(Ego ego, FeatureGroup inputs, RowScorer scorer, Clue clue) {
    this.ego = ego;
    this.inputs = inputs;
    this.scorer = scorer;
    this.clue = clue;
    batch = new float[BATCH * inputs.width()];
  }

  @Override
  public int width() {
    return clue.width();
  }

  @Override
  public List<Clue> clues() {
    return List.of(clue);
  }

  @Override
  public void prepare() {
    inputs.prepare();
    int members = ego.network().size();
    scores = Scratch.fit(scores, members * width());
    for (int first = 0; first < members; first += BATCH) {
      int count = Math.min(BATCH, members - first);
      cursor.moveTo(batch, 0);
      for (int i = 0; i < count; i++) {
        inputs.write(first + i, cursor);
      }
      scorer.score(batch, count, scores, first * width());
    }
  }

  @Override
  public void write(int member, FeatureRow row) {
    row.put(scores, member * width(), width());
  }
}
