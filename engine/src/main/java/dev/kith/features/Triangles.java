package dev.kith.features;

import java.util.List;

/** What the two other sides of an arc's triangles are like. */
public final class Triangles implements FeatureGroup {
  private final Ego ego;
  private final MemberTable ties;

  /** {@code ties} must be prepared before this group writes. */
  public Triangles(Ego ego, Ties ties) {
    this.ego = ego;
    this.ties = ties.table();
  }

  @Override
  public int width() {
    return ties.width() + ego.interactions().width();
  }

  @Override
  public List<Clue> clues() {
    return List.of(new Clue("ties to common friends", width()));
  }

  @Override
  public void prepare() {
    ego.interactions().sum();
  }

  @Override
  public void write(int member, FeatureRow row) {
    ties.putTriangleMean(member, row);
    ego.interactions().putMeanAround(member, row);
  }
}
