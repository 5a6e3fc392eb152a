package dev.kith.features;

import dev.kith.ego.EgoNetwork;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/** For each type that rules name: how many of a tie's common groups have a name of that type. */
public final class RuleMatches implements FeatureGroup {
  private final EgoNetwork network;
  private final GroupTypes rules;
  private final int[] counts;
  private final IntConsumer counter;

  public RuleMatches(Ego ego, GroupTypes rules) {
    network = ego.network();
    this.rules = rules;
    int[] byType = new int[rules.types().size()];
    counts = byType;
    counter =
        group -> {
          int type = rules.of(group);
          if (type != GroupTypes.NONE) {
            byType[type]++;
          }
        };
  }

  @Override
  public int width() {
    return counts.length;
  }

  @Override
  public List<Clue> clues() {
    return List.of(new Clue("names of their common groups", width()));
  }

  @Override
  public void prepare() {}

  @Override
  public void write(int member, FeatureRow row) {
    Arrays.fill(counts, 0);
    rules.groups.forEachCommon(network.ego(), network.friend(member), counter);
    for (int count : counts) {
      row.putLog(count);
    }
  }
}
