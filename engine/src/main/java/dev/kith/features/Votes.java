package dev.kith.features;

import static dev.kith.labels.LabelIndex.ABSENT;

import dev.kith.divide.LocalGraph;
import dev.kith.ego.EgoNetwork;
import dev.kith.labels.LabelIndex;
import dev.kith.labels.LabelView;
import dev.kith.models.kernel.Kernels;
import java.util.Arrays;
import java.util.List;

/**
 * The known labels around an arc. A <em>ballot</em> is a count for each channel and then the number
 * of voters; it becomes shares and a log count. Without labels, every feature is zero.
 */
public final class Votes implements FeatureGroup {
  private static final int BALLOTS = 8;
  private static final int SCANS_PER_SEARCH = 8;
  private static final String IN_TRIANGLES = "labels at common friends";
  private static final String AT_ENDS = "labels of their other ties";

  private final Ego ego;
  private final NearbyLabels nearby;
  private final int channels;
  private final int types;
  private final int ballot;

  /** Two ballots a member: the ego's label for it, and the mix of its own labels as one vote. */
  private final MemberTable table;

  private final float[] friend;
  private final float[] farSides;

  /** Per channel, the triangles whose other sides both have it; then those where just one does. */
  private final int[] closure;

  public Votes(Ego ego, NearbyLabels nearby, int channels) {
    this.ego = ego;
    this.nearby = nearby;
    this.channels = channels;
    types = nearby.view().index().labels().taxonomy().types().size();
    ballot = channels + 1;
    table = new MemberTable(ego, 2 * ballot);
    friend = new float[Kernels.pad(ballot)];
    farSides = new float[Kernels.pad(ballot)];
    closure = new int[2 * channels];
  }

  @Override
  public int width() {
    return BALLOTS * ballot + closure.length;
  }

  @Override
  public List<Clue> clues() {
    return List.of(
        new Clue(IN_TRIANGLES, 2 * ballot),
        new Clue("labels in the communities", 2 * ballot),
        new Clue(AT_ENDS, ballot),
        new Clue("labels of their friends' ties", ballot),
        new Clue(AT_ENDS, ballot),
        new Clue(IN_TRIANGLES, ballot + closure.length));
  }

  @Override
  public void prepare() {
    float[] values = table.reset();
    for (int member = 0; member < ego.network().size(); member++) {
      int at = table.offset(member);
      if (nearby.ownLink(member) != ABSENT) {
        vote(nearby.ownLink(member), values, at);
      }
      float labels = tally(member, values, at + ballot);
      for (int i = at + ballot; labels > 1 && i < at + 2 * ballot; i++) {
        values[i] /= labels;
      }
    }
    table.sum();
  }

  @Override
  public void write(int member, FeatureRow row) {
    putBoth(table.overTriangles(member), 0, row);
    putBoth(table.byCommunity(), table.offset(ego.communities().of(member)), row);
    putBoth(table.whole(), 0, row);

    Arrays.fill(friend, 0);
    tally(member, friend, 0);
    put(friend, 0, row);
    countFarSides(member);
    put(farSides, 0, row);
    for (int triangles : closure) {
      row.putLog(triangles);
    }
  }

  private void putBoth(float[] ballots, int at, FeatureRow row) {
    put(ballots, at, row);
    put(ballots, at + ballot, row);
  }

  private void put(float[] ballots, int at, FeatureRow row) {
    float voters = ballots[at + channels];
    row.putScaled(ballots, at, channels, 1 / (voters + 0.5f));
    row.putLog((int) (voters + 0.5f));
  }

  private void vote(int link, float[] ballots, int at) {
    LabelIndex index = nearby.view().index();
    for (int level = 0; level < index.levels(link); level++) {
      ballots[at + index.channel(link, level)]++;
    }
    ballots[at + channels]++;
  }

  /** Writes all the member's labels into an empty ballot, and returns their number. */
  private float tally(int member, float[] ballots, int at) {
    LabelView view = nearby.view();
    LabelIndex index = view.index();

    int slot = nearby.slot(member);
    int total = 0;
    for (int role = index.firstRole(slot); role < index.firstRole(slot + 1); role++) {
      ballots[at + view.channel(role)] = view.count(role);
      total += view.channel(role) < types ? view.count(role) : 0;
    }
    ballots[at + channels] = total;
    return total;
  }

  /** Counts the labels between a member and the ego's other friends, from the shorter list. */
  private void countFarSides(int member) {
    Arrays.fill(farSides, 0);
    Arrays.fill(closure, 0);
    EgoNetwork network = ego.network();
    LocalGraph inner = network.inner();
    LabelIndex index = nearby.view().index();
    int slot = nearby.slot(member);
    int first = index.firstLink(slot);
    int end = index.firstLink(slot + 1);
    if ((end - first) / SCANS_PER_SEARCH > inner.degree(member)) {
      for (int i = inner.offsets()[member]; i < inner.offsets()[member + 1]; i++) {
        int other = inner.targets()[i];
        countTriangle(other, index.findLink(slot, network.friend(other)));
      }
    } else {
      for (int link = first; link < end; link++) {
        int other = network.memberOf(index.partner(link));
        if (other >= 0) {
          countTriangle(other, link);
        }
      }
    }
  }

  private void countTriangle(int third, int farLink) {
    if (!nearby.view().shows(farLink)) {
      return;
    }
    vote(farLink, farSides, 0);
    int nearLink = nearby.ownLink(third);
    if (nearLink == ABSENT) {
      return;
    }
    LabelIndex index = nearby.view().index();
    for (int level = Math.min(index.levels(nearLink), index.levels(farLink)) - 1;
        level >= 0;
        level--) {
      int near = index.channel(nearLink, level);
      int far = index.channel(farLink, level);
      if (near == far) {
        closure[near]++;
      } else {
        closure[channels + near]++;
        closure[channels + far]++;
      }
    }
  }
}
