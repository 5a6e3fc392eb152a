package dev.kith.features;

import java.util.List;

/** How tightly an arc's friend sits in its local community. */
public record Tightness(Ego ego) implements FeatureGroup {
  @Override
  public int width() {
    return 1;
  }

  @Override
  public List<Clue> clues() {
    return List.of(new Clue(Clue.TIGHTNESS, 1));
  }

  @Override
  public void prepare() {}

  @Override
  public void write(int member, FeatureRow row) {
    row.put(ego.communities().tightness(member));
  }
}
