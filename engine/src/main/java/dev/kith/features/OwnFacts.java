package dev.kith.features;

/** What a tie shows without the graph: its interactions, and its two ends' attributes. */
public final class OwnFacts implements FeatureGroup {
  private final Ego ego;
  private final float[] counts;
  private final long[] arc = new long[1];
  private final int width;

  public OwnFacts(Ego ego) {
    this.ego = ego;
    counts = new float[ego.interactions().width()];
    width =
        1 + counts.length + 2 * ego.attributes().width() + ego.attributes().comparisons().size();
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public void prepare() {}

  @Override
  public void write(int member, FeatureRow row) {
    arc[0] = ego.network().firstArc() + member;
    ego.columns().gatherCounts(arc, 0, 1, counts, counts.length);
    float total = 0;
    for (float count : counts) {
      total += count;
    }
    row.put(counts, 0, counts.length);
    row.put(total);
    row.logLast(counts.length + 1);
    ego.attributes().putEgo(row);
    ego.attributes().put(member, row);
    ego.attributes().putComparisons(member, row);
  }
}
