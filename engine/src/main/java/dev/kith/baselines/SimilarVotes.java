package dev.kith.baselines;

import dev.kith.baselines.Signatures.Similar;
import dev.kith.ego.EgoNetwork;
import dev.kith.features.Clue;
import dev.kith.features.Ego;
import dev.kith.features.FeatureGroup;
import dev.kith.features.FeatureRow;
import dev.kith.labels.LabelIndex;
import dev.kith.models.kernel.Kernels;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.List;

/**
 * ProbWP's votes: each labelled tie between someone like the ego and someone like the other end
 * counts for its type, by the product of the two likenesses.
 */
public final class SimilarVotes implements FeatureGroup {
  private static final int MOST_LINKS = 1024;
  private static final float RESOLUTION = 20;

  private final EgoNetwork network;
  private final Signatures signatures;
  private final LabelIndex index;
  private final float[] votes;

  /** For each person, the votes of their labelled ties to people like the ego. */
  private final Int2ObjectMap<float[]> reached = new Int2ObjectOpenHashMap<>();

  public SimilarVotes(Ego ego, Signatures signatures, int types) {
    network = ego.network();
    this.signatures = signatures;
    index = signatures.labels.index();
    votes = new float[types];
  }

  @Override
  public int width() {
    return 2 * votes.length;
  }

  @Override
  public List<Clue> clues() {
    return List.of(new Clue("labels between similar people", width()));
  }

  @Override
  public void prepare() {
    reached.clear();
    for (Similar like : signatures.similarTo(network.ego())) {
      int slot = index.slot(like.person());
      int end = Math.min(index.firstLink(slot + 1), index.firstLink(slot) + MOST_LINKS);
      for (int link = index.firstLink(slot); link < end; link++) {
        if (signatures.labels.shows(link)) {
          reached
                  .computeIfAbsent(index.partner(link), _ -> new float[votes.length])[
                  index.channel(link, 0)] +=
              like.likeness();
        }
      }
    }
  }

  @Override
  public void write(int member, FeatureRow row) {
    Arrays.fill(votes, 0);
    float total = Float.MIN_NORMAL;
    for (Similar like : signatures.similarTo(network.friend(member))) {
      float[] byType = reached.get(like.person());
      for (int type = 0; byType != null && type < votes.length; type++) {
        votes[type] += like.likeness() * byType[type];
        total += like.likeness() * byType[type];
      }
    }
    for (float vote : votes) {
      row.put(vote / total);
      row.put(Kernels.log1p(RESOLUTION * vote));
    }
  }
}
