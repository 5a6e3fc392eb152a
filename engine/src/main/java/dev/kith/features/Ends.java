package dev.kith.features;

import java.util.ArrayList;
import java.util.List;

/** The two people of a tie: their numbers of friends and, if wanted, their attributes. */
public final class Ends implements FeatureGroup {
  private final Ego ego;
  private final boolean withAttributes;
  private final List<Clue> clues = new ArrayList<>(List.of(new Clue(Clue.DEGREES, 2)));

  public Ends(Ego ego, boolean withAttributes) {
    this.ego = ego;
    this.withAttributes = withAttributes;
    List<AttributeFeatures> attributes = withAttributes ? ego.columns().attributes() : List.of();
    for (int end = 0; end < 2; end++) {
      attributes.forEach(each -> clues.add(Clue.ofAttribute(each, each.names().size())));
    }
    attributes.forEach(each -> clues.add(Clue.ofAttribute(each, each.comparisons().size())));
  }

  @Override
  public int width() {
    return clues.stream().mapToInt(Clue::width).sum();
  }

  @Override
  public List<Clue> clues() {
    return clues;
  }

  @Override
  public void prepare() {}

  @Override
  public void write(int member, FeatureRow row) {
    row.putLog(ego.network().size());
    row.putLog(ego.network().friendDegree(member));
    if (withAttributes) {
      ego.attributes().putEgo(row);
      ego.attributes().put(member, row);
      ego.attributes().putComparisons(member, row);
    }
  }
}
