package dev.kith.features;

import static dev.kith.labels.LabelIndex.ABSENT;

import dev.kith.labels.LabelView;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.Int2IntCounterMap;

/**
 * Closure by type, over any distance. For each channel: whether the two ends are in the same {@link
 * LabelView circle} or in different ones, and how many of the ego's other friends are in the
 * friend's circle, which places an ego that nobody has labelled. Without labels, all are zero.
 */
public final class Circles implements FeatureGroup {
  private static final int PER_CHANNEL = 4;

  private final Ego ego;
  private final NearbyLabels nearby;
  private final int[] egoCircles;
  private final int[] friendsInAnyCircle;
  private final float[] features;
  private final FeatureRow cursor = new FeatureRow();

  private final SizedCounters maps = new SizedCounters();
  private Int2IntCounterMap friendsInCircle = maps.empty(0);

  public Circles(Ego ego, NearbyLabels nearby, int channels) {
    this.ego = ego;
    this.nearby = nearby;
    egoCircles = new int[channels];
    friendsInAnyCircle = new int[channels];
    features = new float[PER_CHANNEL * channels];
  }

  @Override
  public int width() {
    return features.length;
  }

  @Override
  public List<Clue> clues() {
    return List.of(new Clue("chains of labels", width()));
  }

  @Override
  public void prepare() {
    LabelView view = nearby.view();
    Arrays.fill(egoCircles, ABSENT);
    for (int role = firstRole(nearby.egoSlot()); role < endRole(nearby.egoSlot()); role++) {
      if (view.count(role) > 0) {
        egoCircles[view.channel(role)] = view.circle(role);
      }
    }
    Arrays.fill(friendsInAnyCircle, 0);
    friendsInCircle = maps.empty(ego.network().size());
    for (int member = 0; member < ego.network().size(); member++) {
      for (int role = firstRole(nearby.slot(member)); role < endRole(nearby.slot(member)); role++) {
        if (view.count(role) > 0) {
          friendsInAnyCircle[view.channel(role)]++;
          friendsInCircle.incrementAndGet(view.circle(role));
        }
      }
    }
  }

  @Override
  public void write(int member, FeatureRow row) {
    LabelView view = nearby.view();
    Arrays.fill(features, 0);
    for (int role = firstRole(nearby.slot(member)); role < endRole(nearby.slot(member)); role++) {
      if (view.count(role) > 0) {
        int channel = view.channel(role);
        int circle = view.circle(role);
        int fellows = friendsInCircle.get(circle) - 1;
        cursor.moveTo(features, PER_CHANNEL * channel);
        cursor.put(egoCircles[channel] == circle);
        cursor.put(egoCircles[channel] != circle && egoCircles[channel] != ABSENT);
        cursor.put(fellows / (friendsInAnyCircle[channel] - 0.5f));
        cursor.putLog(fellows);
      }
    }
    row.put(features, 0, features.length);
  }

  private int firstRole(int slot) {
    return nearby.view().index().firstRole(slot);
  }

  private int endRole(int slot) {
    return nearby.view().index().firstRole(slot + 1);
  }
}
