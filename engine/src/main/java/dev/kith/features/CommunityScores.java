package dev.kith.features;

import dev.kith.divide.Scratch;
import dev.kith.models.CommCnn;
import dev.kith.models.Network;
import dev.kith.models.Scorer;
import dev.kith.models.Softmax;
import java.util.List;

/** A classifier's scores for each local community of an ego: the paper's r. */
public final class CommunityScores implements FeatureGroup {
  private static final int BATCH = 64;

  private final Ego ego;
  private final CommunityRows rows;
  private final RowScorer classifier;
  private final int types;
  private final float[] batch;
  private float[] scores = new float[0];

  public CommunityScores(Ego ego, CommunityRows rows, RowScorer classifier, int types) {
    this.ego = ego;
    this.rows = rows;
    this.classifier = classifier;
    this.types = types;
    batch = new float[BATCH * rows.cells()];
  }

  /** CommCNN's probabilities. */
  public static CommunityScores of(Ego ego, Network commCnn) {
    CommCnn shape = (CommCnn) commCnn.architecture();
    int types = shape.outputs();
    Scorer scorer = commCnn.scorer();
    RowScorer probabilities =
        (matrices, count, scores, offset) -> {
          scorer.logits(matrices, 0, shape.inputs(), count, scores, offset, types);
          for (int community = 0; community < count; community++) {
            Softmax.apply(scores, offset + community * types, types);
          }
        };
    return new CommunityScores(ego, new CommunityMatrices(ego, shape.rows()), probabilities, types);
  }

  @Override
  public int width() {
    return types;
  }

  @Override
  public List<Clue> clues() {
    return List.of(new Clue(Clue.COMMUNITY_SCORES, types));
  }

  @Override
  public void prepare() {
    int communities = ego.communities().count();
    scores = Scratch.fit(scores, communities * types);
    for (int first = 0; first < communities; first += BATCH) {
      int count = Math.min(BATCH, communities - first);
      for (int i = 0; i < count; i++) {
        rows.write(first + i, batch, i * rows.cells());
      }
      classifier.score(batch, count, scores, first * types);
    }
  }

  @Override
  public void write(int member, FeatureRow row) {
    row.put(scores, ego.communities().of(member) * types, types);
  }
}
