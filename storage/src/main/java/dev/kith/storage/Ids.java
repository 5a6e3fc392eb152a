package dev.kith.storage;

import dev.kith.storage.format.VerifiedBuffer;

/**
 * People's ids, off the heap. People are numbered in the order of their ids: first the integers by
 * value, then all other ids by code point. An id is an integer only if it is written as {@link
 * Long#toString} would write it, so {@code 007} is text. Thread-safe.
 */
public final class Ids {
  private final VerifiedBuffer integers;
  private final int integerCount;
  private final Texts texts;

  Ids(VerifiedBuffer integers, Texts texts) {
    this.integers = integers;
    this.integerCount = (int) (integers.getByteSize() / Long.BYTES);
    this.texts = texts;
  }

  /** Whether an id counts as an integer. */
  public static boolean isInteger(String id) {
    int first = id.startsWith("-") ? 1 : 0;
    int digits = id.length() - first;
    if (digits < 1 || digits > 19 || (id.charAt(first) == '0' && id.length() > 1)) {
      return false;
    }
    for (int i = first; i < id.length(); i++) {
      if (id.charAt(i) < '0' || id.charAt(i) > '9') {
        return false;
      }
    }
    return digits < 19
        || id.compareTo(Long.toString(first == 0 ? Long.MAX_VALUE : Long.MIN_VALUE)) <= 0;
  }

  /** The person with this id, or -1. */
  public int find(String id) {
    if (isInteger(id)) {
      return find(Long.parseLong(id));
    }
    int index = texts.search(id);
    return index < 0 ? -1 : integerCount + index;
  }

  /** The person with this integer id, or -1. */
  public int find(long id) {
    if (integerCount == 0) {
      return -1;
    }
    long ifConsecutive = id - integer(0);
    if (ifConsecutive >= 0 && ifConsecutive < integerCount && integer((int) ifConsecutive) == id) {
      return (int) ifConsecutive;
    }
    int low = 0;
    for (int left = integerCount; left > 1; left -= left >>> 1) {
      int middle = low + (left >>> 1);
      low = integer(middle) <= id ? middle : low;
    }
    return integer(low) == id ? low : -1;
  }

  public String id(int person) {
    return person < integerCount
        ? Long.toString(integer(person))
        : texts.get(person - integerCount);
  }

  /** How many people have an integer id. They are the people numbered below this. */
  public int integerCount() {
    return integerCount;
  }

  public boolean allIntegers() {
    return texts.isEmpty();
  }

  /** The id of a person numbered below {@link #integerCount}. */
  public long integer(int person) {
    return integers.getLongAtIndex(person);
  }

  /** The length in UTF-8 of an id that is no integer. */
  public int textLength(int person) {
    return texts.length(person - integerCount);
  }

  /** Copies the UTF-8 of an id that is no integer, without allocating. */
  public void copyText(int person, byte[] into, int offset) {
    texts.copy(person - integerCount, into, offset);
  }
}
