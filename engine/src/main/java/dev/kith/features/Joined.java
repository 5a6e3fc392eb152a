package dev.kith.features;

import java.util.Arrays;
import java.util.List;

/** Groups of features side by side. */
public final class Joined implements FeatureGroup {
  /** No features at all. */
  public static final FeatureGroup NOTHING = new Joined(List.of());

  private final FeatureGroup[] groups;
  private final int width;

  public Joined(List<FeatureGroup> groups) {
    this.groups = groups.toArray(FeatureGroup[]::new);
    width = groups.stream().mapToInt(FeatureGroup::width).sum();
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public List<Clue> clues() {
    return Arrays.stream(groups)
        .flatMap(group -> group.clues().stream())
        .filter(clue -> clue.width() > 0)
        .toList();
  }

  @Override
  public void prepare() {
    for (FeatureGroup group : groups) {
      group.prepare();
    }
  }

  @Override
  public void write(int member, FeatureRow row) {
    for (FeatureGroup group : groups) {
      int start = row.position();
      group.write(member, row);
      assert row.position() == start + group.width() : group;
    }
  }
}
