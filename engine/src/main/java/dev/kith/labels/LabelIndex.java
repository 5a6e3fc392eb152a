package dev.kith.labels;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The labels as a graph of their own, to be asked about by person. It takes 24 bytes a label and
 * about 20 for each person who has any. Thread-safe.
 *
 * <p>A person's <em>slot</em> has a run of <em>links</em> sorted by partner, and one <em>role</em>
 * for each channel that those labels vote in. People without labels share an empty slot.
 */
public final class LabelIndex {
  /** No label, link, channel or circle. */
  public static final int ABSENT = -1;

  // Lookups jump about, so what is read together lies together.
  private static final int FIRST_LINK = 0;
  private static final int FIRST_ROLE = 1;
  private static final int PER_SLOT = 2;
  private static final int PARTNER = 0;
  private static final int LABEL = 1;
  private static final int CHANNELS = 2;
  private static final int PER_LINK = 3;

  private final KnownLabels labels;
  private final Slots slots;
  private final int[] starts;
  private final int[] links;
  private final int[] roleChannels;

  public LabelIndex(KnownLabels labels) {
    this.labels = labels;
    slots = new Slots(labels);
    starts = new int[PER_SLOT * (slots.count() + 2)];
    links = new int[Math.multiplyExact(PER_LINK, 2 * labels.size() + 1)];
    placeLinks();
    roleChannels = assignRoles();
  }

  private void placeLinks() {
    int[] next = new int[slots.count() + 2];
    for (int label = 0; label < labels.size(); label++) {
      next[slot(labels.source(label)) + 1]++;
      next[slot(labels.target(label)) + 1]++;
    }
    for (int slot = 1; slot < next.length; slot++) {
      next[slot] += next[slot - 1];
      starts[PER_SLOT * slot + FIRST_LINK] = next[slot];
    }
    // Labels are sorted by pair, so every run of links comes out sorted.
    for (int label = 0; label < labels.size(); label++) {
      link(next[slot(labels.source(label))]++, labels.target(label), label);
      link(next[slot(labels.target(label))]++, labels.source(label), label);
    }
  }

  private void link(int link, int partner, int label) {
    int subtype = labels.subtype(label);
    int subtypeChannel =
        subtype == Taxonomy.NONE ? ABSENT : labels.taxonomy().channel(labels.type(label), subtype);
    links[PER_LINK * link + PARTNER] = partner;
    links[PER_LINK * link + LABEL] = label;
    links[PER_LINK * link + CHANNELS] = subtypeChannel << Short.SIZE | labels.type(label);
  }

  private int[] assignRoles() {
    IntArrayList channels = new IntArrayList();
    int[] lastSlot = new int[labels.taxonomy().channels()];
    Arrays.fill(lastSlot, ABSENT);
    for (int slot = 0; slot <= slots.count(); slot++) {
      for (int link = firstLink(slot); link < firstLink(slot + 1); link++) {
        for (int level = 0; level < levels(link); level++) {
          int channel = channel(link, level);
          if (lastSlot[channel] != slot) {
            lastSlot[channel] = slot;
            channels.add(channel);
          }
        }
      }
      starts[PER_SLOT * (slot + 1) + FIRST_ROLE] = channels.size();
    }
    return channels.toIntArray();
  }

  public KnownLabels labels() {
    return labels;
  }

  /** How many nodes have labels. */
  public int slots() {
    return slots.count();
  }

  public int slot(int person) {
    return slots.of(person);
  }

  /** The slot's first link; the next slot's first is its end. */
  public int firstLink(int slot) {
    return starts[PER_SLOT * slot + FIRST_LINK];
  }

  public int partner(int link) {
    return links[PER_LINK * link + PARTNER];
  }

  public int label(int link) {
    return link == ABSENT ? ABSENT : links[PER_LINK * link + LABEL];
  }

  /** In how many channels the link votes: its type's, and its subtype's if it has one. */
  public int levels(int link) {
    return links[PER_LINK * link + CHANNELS] < 0 ? 1 : 2;
  }

  public int channel(int link, int level) {
    return (short) (links[PER_LINK * link + CHANNELS] >> (level * Short.SIZE));
  }

  /** The link from a slot to a person, if there is one. */
  public int findLink(int slot, int partner) {
    int low = firstLink(slot);
    int end = firstLink(slot + 1);
    for (int high = end; low < high; ) {
      int middle = (low + high) >>> 1;
      if (partner(middle) < partner) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < end && partner(low) == partner ? low : ABSENT;
  }

  /** The label between a slot and a person, if there is one. */
  public int find(int slot, int partner) {
    return label(findLink(slot, partner));
  }

  /** How many labels a person has. */
  public int count(int person) {
    int slot = slot(person);
    return firstLink(slot + 1) - firstLink(slot);
  }

  /**
   * Over how many people the labels are spread, in effect: a few with most of them count as few.
   */
  public double effectivePeople() {
    double squares = 0;
    for (int slot = 0; slot < slots(); slot++) {
      squares += Math.pow(firstLink(slot + 1) - firstLink(slot), 2);
    }
    return Math.pow(2.0 * labels.size(), 2) / squares;
  }

  int roles() {
    return roleChannels.length;
  }

  /** The slot's first role; the next slot's first is its end. */
  public int firstRole(int slot) {
    return starts[PER_SLOT * slot + FIRST_ROLE];
  }

  int roleChannel(int role) {
    return roleChannels[role];
  }

  /** The role of a slot that has a label in this channel. */
  int role(int slot, int channel) {
    int role = firstRole(slot);
    while (roleChannels[role] != channel) {
      role++;
    }
    return role;
  }
}
