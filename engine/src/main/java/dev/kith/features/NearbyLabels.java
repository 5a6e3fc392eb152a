package dev.kith.features;

import static dev.kith.labels.LabelIndex.ABSENT;

import dev.kith.divide.Scratch;
import dev.kith.ego.EgoNetwork;
import dev.kith.labels.LabelIndex;
import dev.kith.labels.LabelView;

/**
 * Where an ego and its friends stand in one view of the labels. It writes no features itself, but
 * must be prepared before the votes and circles that read it.
 */
public final class NearbyLabels implements FeatureGroup {
  private final EgoNetwork network;
  private LabelView view;
  private int egoSlot;
  private int[] slots = new int[0];
  private int[] ownLinks = new int[0];

  @SuppressWarnings("unused") // Keeps the compiler from dropping the loads that prefetch.
  private int prefetched;

  public NearbyLabels(Ego ego, LabelView view) {
    this.network = ego.network();
    this.view = view;
  }

  /** Turns to another view of the same index, from the next {@link #prepare} on. */
  public void look(LabelView view) {
    this.view = view;
  }

  @Override
  public int width() {
    return 0;
  }

  @Override
  public void write(int member, FeatureRow row) {}

  @Override
  public void prepare() {
    LabelIndex index = view.index();
    egoSlot = index.slot(network.ego());
    slots = Scratch.fit(slots, network.size());
    ownLinks = Scratch.fit(ownLinks, network.size());
    for (int member = 0; member < network.size(); member++) {
      slots[member] = index.slot(network.friend(member));
      ownLinks[member] = ABSENT;
    }
    for (int link = index.firstLink(egoSlot); link < index.firstLink(egoSlot + 1); link++) {
      ownLinks[network.memberOf(index.partner(link))] = link;
    }
    prefetch();
  }

  /** Nothing waits for these loads, so their cache misses overlap. */
  private void prefetch() {
    LabelIndex index = view.index();
    int sum = 0;
    for (int member = 0; member < network.size(); member++) {
      sum +=
          view.count(index.firstRole(slots[member]))
              + index.partner(index.firstLink(slots[member]));
    }
    prefetched += sum;
  }

  LabelView view() {
    return view;
  }

  int egoSlot() {
    return egoSlot;
  }

  int slot(int member) {
    return slots[member];
  }

  /** The visible link from the ego to a member, if there is one. */
  int ownLink(int member) {
    return view.shows(ownLinks[member]) ? ownLinks[member] : ABSENT;
  }
}
