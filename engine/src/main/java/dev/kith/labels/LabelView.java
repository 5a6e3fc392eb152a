package dev.kith.labels;

import java.util.BitSet;
import java.util.function.IntBinaryOperator;

/**
 * The labels as they would be had some never been given. Votes read labels only through a view, so
 * a hidden label cannot reach a feature by any route. Thread-safe.
 *
 * <p>A <em>circle</em> is a set of people joined by chains of labels of one type. Many types are
 * transitive (a household, a dormitory, a year at school), and then a circle is the group itself.
 */
public final class LabelView {
  private static final int CHANNEL = 0;
  private static final int COUNT = 1;
  private static final int CIRCLE = 2;
  private static final int PER_ROLE = 3;

  private final LabelIndex index;
  private final BitSet hidden;
  private final int[] roles;

  /** Shows every label. */
  public LabelView(LabelIndex index) {
    this(index, new BitSet());
  }

  public LabelView(LabelIndex index, BitSet hidden) {
    this.index = index;
    this.hidden = hidden;
    roles = new int[PER_ROLE * (index.roles() + 1)];
    for (int role = 0; role < index.roles(); role++) {
      roles[PER_ROLE * role + CHANNEL] = index.roleChannel(role);
      setCircle(role, role);
    }
    for (int slot = 0; slot < index.slots(); slot++) {
      for (int link = index.firstLink(slot); link < index.firstLink(slot + 1); link++) {
        if (shows(link)) {
          add(slot, link);
        }
      }
    }
    for (int role = 0; role < index.roles(); role++) {
      setCircle(role, root(role));
    }
  }

  /** Shows a part of the labels, in the circles that they have among all: by label and level. */
  LabelView(LabelIndex part, IntBinaryOperator circles) {
    this(part);
    for (int slot = 0; slot < part.slots(); slot++) {
      for (int link = part.firstLink(slot); link < part.firstLink(slot + 1); link++) {
        for (int level = 0; level < part.levels(link); level++) {
          int role = part.role(slot, part.channel(link, level));
          setCircle(role, circles.applyAsInt(part.label(link), level));
        }
      }
    }
  }

  private void add(int slot, int link) {
    int partner = index.slot(index.partner(link));
    for (int level = 0; level < index.levels(link); level++) {
      int role = index.role(slot, index.channel(link, level));
      roles[PER_ROLE * role + COUNT]++;
      if (partner < slot) {
        int a = root(role);
        int b = root(index.role(partner, index.channel(link, level)));
        setCircle(Math.max(a, b), Math.min(a, b));
      }
    }
  }

  private int root(int role) {
    int at = role;
    while (circle(at) != at) {
      setCircle(at, circle(circle(at)));
      at = circle(at);
    }
    return at;
  }

  private void setCircle(int role, int circle) {
    roles[PER_ROLE * role + CIRCLE] = circle;
  }

  public LabelIndex index() {
    return index;
  }

  public boolean shows(int link) {
    return link != LabelIndex.ABSENT && !hidden.get(index.label(link));
  }

  public int channel(int role) {
    return roles[PER_ROLE * role + CHANNEL];
  }

  /** How many visible labels the role has. */
  public int count(int role) {
    return roles[PER_ROLE * role + COUNT];
  }

  /** The role's circle. No two channels share a number. */
  public int circle(int role) {
    return roles[PER_ROLE * role + CIRCLE];
  }
}
