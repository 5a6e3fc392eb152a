package dev.kith.ego;

import dev.kith.divide.Scratch;

/**
 * Finds a person's place among one ego's friends: a chained hash table on the low bits of people's
 * numbers. Most people asked about are strangers, so nearly all of its slots are empty.
 */
public final class FriendIndex {
  static final int STRANGER = -1;

  /** With more, the table of a typical ego would outgrow the first-level cache. */
  private static final int BITS_OVER_DEGREE = 5;

  private static final int MOST_BITS = 22;

  /** One table for each power of two, so that a hub does not spread out the egos after it. */
  private final int[][] tables = new int[MOST_BITS + 1][];

  /** The complement of each slot's first member: negative, or 0 for none. */
  private int[] heads = new int[1];

  private int[] next = new int[0];
  private int[] friends = new int[0];

  /** Indexes friends, which must not change until {@link #clear}. */
  public void fill(int[] friends, int degree) {
    int bits =
        Math.min(Integer.SIZE - Integer.numberOfLeadingZeros(degree) + BITS_OVER_DEGREE, MOST_BITS);
    if (tables[bits] == null) {
      tables[bits] = new int[1 << bits];
    }
    heads = tables[bits];
    next = Scratch.fit(next, degree);
    this.friends = friends;
    for (int member = 0; member < degree; member++) {
      next[member] = ~heads[slot(friends[member])];
      heads[slot(friends[member])] = ~member;
    }
  }

  /** Undoes {@link #fill}, at the cost of the friends rather than of the table. */
  public void clear(int degree) {
    for (int member = 0; member < degree; member++) {
      heads[slot(friends[member])] = 0;
    }
  }

  public int placeOf(int person) {
    int member = ~heads[slot(person)];
    while (member != STRANGER && friends[member] != person) {
      member = next[member];
    }
    return member;
  }

  /**
   * Lists where in {@code people} there are friends, and a few strangers, and returns how many. The
   * loop has no branch to mispredict.
   */
  public int shortlist(int[] people, int length, int[] places) {
    int count = 0;
    for (int i = 0; i < length; i++) {
      places[count] = i;
      count += heads[slot(people[i])] >>> 31;
    }
    return count;
  }

  private int slot(int person) {
    return person & (heads.length - 1);
  }
}
