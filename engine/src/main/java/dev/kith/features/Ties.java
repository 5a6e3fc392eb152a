package dev.kith.features;

import dev.kith.divide.Scratch;
import dev.kith.ego.EgoNetwork;
import dev.kith.models.kernel.Kernels;
import java.util.ArrayList;
import java.util.List;

/**
 * What each of an ego's ties is like by itself: its interactions, how its ends' attributes compare,
 * and how embedded it is. Other groups average these measures over triangles and communities.
 */
public final class Ties implements FeatureGroup {
  private static final List<String> TRIANGLE_MEASURES =
      List.of(
          "common friends",
          "common friends per friend of the ego",
          "common friends per friend of the other end",
          "ties among common friends",
          "inverse degree");

  private final Ego ego;
  private final int kinds;
  private final boolean withTriangles;
  private final Cohesion cohesion;
  private final List<String> measures = new ArrayList<>();
  private final MemberTable table;
  private final FeatureRow cursor = new FeatureRow();
  private long[] arcs = new long[0];

  /** The features that all of an ego's arcs share. */
  private final float[] ofEgo;

  public Ties(Ego ego, boolean withTriangles) {
    this.ego = ego;
    this.withTriangles = withTriangles;
    kinds = ego.interactions().width();
    cohesion = new Cohesion(ego.network());
    measures.addAll(ego.columns().interactions());
    if (kinds > 1) {
      measures.add("all interactions");
    }
    measures.addAll(ego.attributes().comparisons());
    measures.add("degree");
    if (withTriangles) {
      measures.addAll(TRIANGLE_MEASURES);
    }
    table = new MemberTable(ego, measures.size());
    ofEgo = new float[table.width() + ego.attributes().width() + 1];
  }

  /** What the columns of {@link #table} are, in a user's words. */
  List<String> measures() {
    return measures;
  }

  MemberTable table() {
    return table;
  }

  /** Fills the table. This needs the ego network only, and not its division. */
  void measure() {
    EgoNetwork network = ego.network();
    float[] values = table.reset();
    if (withTriangles) {
      cohesion.count();
    }
    int counts = writeInteractions(values);
    for (int member = 0; member < network.size(); member++) {
      cursor.moveTo(values, table.offset(member) + counts);
      ego.attributes().putComparisons(member, cursor);
      cursor.putLog(network.friendDegree(member));
      if (withTriangles) {
        putEmbeddedness(member);
      }
    }
  }

  /** Starts each row with the log counts and that of their total, and returns their number. */
  private int writeInteractions(float[] values) {
    int members = ego.network().size();
    long firstArc = ego.network().firstArc();
    arcs = Scratch.fit(arcs, members);
    for (int member = 0; member < members; member++) {
      arcs[member] = firstArc + member;
    }
    ego.columns().gatherCounts(arcs, 0, members, values, table.offset(1));
    for (int member = 0; kinds > 1 && member < members; member++) {
      float total = 0;
      for (int kind = 0; kind < kinds; kind++) {
        total += values[table.offset(member) + kind];
      }
      values[table.offset(member) + kinds] = total;
    }
    // The rest of the table is still zero, and stays so.
    Kernels.log1p(values, 0, kinds == 0 ? 0 : table.offset(members));
    return kinds > 1 ? kinds + 1 : kinds;
  }

  private void putEmbeddedness(int member) {
    EgoNetwork network = ego.network();
    int common = network.inner().degree(member);
    cursor.putLog(common);
    cursor.put((float) common / Math.max(1, network.size() - 1));
    cursor.put((float) common / Math.max(1, network.friendDegree(member) - 1));
    cursor.put(cohesion.of(member));
    cursor.put(1f / network.friendDegree(member));
  }

  @Override
  public int width() {
    return table.width() + ego.attributes().width() + ofEgo.length;
  }

  @Override
  public List<Clue> clues() {
    List<Clue> clues = new ArrayList<>();
    ego.columns().interactions().forEach(kind -> clues.add(new Clue("interactions: " + kind, 1)));
    clues.add(new Clue("interactions in all", kinds > 1 ? 1 : 0));
    List<AttributeFeatures> attributes = ego.columns().attributes();
    attributes.forEach(each -> clues.add(Clue.ofAttribute(each, each.comparisons().size())));
    clues.add(new Clue(Clue.DEGREES, 1));
    clues.add(new Clue(Clue.COMMON_FRIENDS, withTriangles ? TRIANGLE_MEASURES.size() - 1 : 0));
    clues.add(new Clue(Clue.DEGREES, withTriangles ? 1 : 0));
    List<Clue> ofOnePerson =
        attributes.stream().map(each -> Clue.ofAttribute(each, each.names().size())).toList();
    clues.addAll(ofOnePerson);
    clues.add(new Clue("their other ties", table.width()));
    clues.addAll(ofOnePerson);
    clues.add(new Clue(Clue.DEGREES, 1));
    return clues;
  }

  @Override
  public void prepare() {
    measure();
    table.sum();
    table.putEgoMean(cursor.moveTo(ofEgo, 0));
    ego.attributes().putEgo(cursor);
    cursor.putLog(ego.network().size());
  }

  @Override
  public void write(int member, FeatureRow row) {
    table.putOwn(member, row);
    ego.attributes().put(member, row);
    row.put(ofEgo, 0, ofEgo.length);
  }
}
