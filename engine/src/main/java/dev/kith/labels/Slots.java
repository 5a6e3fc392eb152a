package dev.kith.labels;

/**
 * Numbers the people who have labels, in order. At a bit and a half a person it stays in cache,
 * where a hash map of as many people would not.
 */
final class Slots {
  private final long[] members;
  private final int[] before;

  Slots(KnownLabels labels) {
    int last = 0;
    for (int label = 0; label < labels.size(); label++) {
      last = Math.max(last, labels.target(label));
    }
    members = new long[last / Long.SIZE + 1];
    for (int label = 0; label < labels.size(); label++) {
      members[labels.source(label) / Long.SIZE] |= 1L << labels.source(label);
      members[labels.target(label) / Long.SIZE] |= 1L << labels.target(label);
    }
    before = new int[members.length + 1];
    for (int word = 0; word < members.length; word++) {
      before[word + 1] = before[word] + Long.bitCount(members[word]);
    }
  }

  /** How many people have labels. This is also the one slot of all who have none. */
  int count() {
    return before[members.length];
  }

  int of(int person) {
    int word = person >>> 6;
    if (word >= members.length) {
      return count();
    }
    int rank = before[word] + Long.bitCount(members[word] & ((1L << person) - 1));
    return ((members[word] >>> person) & 1) != 0 ? rank : count();
  }
}
