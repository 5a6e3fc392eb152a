package dev.kith.features;

import static dev.kith.embed.UserVectors.DIMENSIONS;

import dev.kith.ego.EgoNetwork;
import dev.kith.embed.UnitVectors;
import dev.kith.embed.UserVectors;
import java.util.List;

/**
 * How the {@link UserVectors} of a tie's ends compare: each one's own vector and their friends'
 * against the other's two, then the two people's, dimension by dimension.
 */
public final class Places implements FeatureGroup {
  public static final int WIDTH = 4 + DIMENSIONS;

  private static final List<Clue> CLUES = List.of(new Clue("their places in the graph", WIDTH));

  private final EgoNetwork network;
  private final UserVectors vectors;
  private final float[] own = new float[UserVectors.WIDTH];
  private final float[] other = new float[UserVectors.WIDTH];

  public Places(Ego ego, UserVectors vectors) {
    network = ego.network();
    this.vectors = vectors;
  }

  /** The same features for every tie, where there are no vectors. */
  public static FeatureGroup unknown(List<Float> typical) {
    return new FeatureGroup() {
      @Override
      public int width() {
        return WIDTH;
      }

      @Override
      public List<Clue> clues() {
        return CLUES;
      }

      @Override
      public void prepare() {}

      @Override
      public void write(int member, FeatureRow row) {
        for (int i = 0; i < WIDTH; i++) {
          row.put(typical.get(i));
        }
      }
    };
  }

  @Override
  public int width() {
    return WIDTH;
  }

  @Override
  public List<Clue> clues() {
    return CLUES;
  }

  @Override
  public void prepare() {
    vectors.readVector(network.ego(), own);
  }

  @Override
  public void write(int member, FeatureRow row) {
    vectors.readVector(network.friend(member), other);
    for (int ownAt = 0; ownAt < own.length; ownAt += DIMENSIONS) {
      for (int otherAt = 0; otherAt < other.length; otherAt += DIMENSIONS) {
        row.put(UnitVectors.dot(own, ownAt, other, otherAt, DIMENSIONS));
      }
    }
    for (int i = 0; i < DIMENSIONS; i++) {
      row.put((own[i] + own[DIMENSIONS + i]) * (other[i] + other[DIMENSIONS + i]));
    }
  }
}
