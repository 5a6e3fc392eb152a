package dev.kith.storage.ingest;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntSupplier;

/**
 * The numbers of small integer ids, in pages that are made as they are needed. Finding one takes no
 * lock.
 */
final class SmallIds {
  private static final int PAGE_BITS = 12;
  private static final int PAGE = 1 << PAGE_BITS;
  private static final int[] EMPTY = new int[PAGE];

  /**
   * Each id's number plus one, or 0. A slot is written once, under the lock, so a reader without it
   * sees either the right value or 0, and on 0 it takes the lock and looks again.
   */
  private final int[][] pages;

  private final BitSet made = new BitSet();
  private final IntSupplier nextNumber;

  /** Covers the ids from 0 up to about {@code limit}. */
  SmallIds(int limit, IntSupplier nextNumber) {
    this.pages = new int[limit >>> PAGE_BITS][];
    this.nextNumber = nextNumber;
    Arrays.fill(pages, EMPTY);
  }

  boolean covers(long id) {
    return id >>> PAGE_BITS < pages.length;
  }

  /** An id's number. A new id is given one if {@code add} is true, and otherwise -1. */
  int number(int id, boolean add) {
    int slot = pages[id >>> PAGE_BITS][id & (PAGE - 1)];
    return (slot != 0 || !add ? slot : add(id)) - 1;
  }

  private synchronized int add(int id) {
    if (!made.get(id >>> PAGE_BITS)) {
      made.set(id >>> PAGE_BITS);
      pages[id >>> PAGE_BITS] = new int[PAGE];
    }
    int[] page = pages[id >>> PAGE_BITS];
    if (page[id & (PAGE - 1)] == 0) {
      page[id & (PAGE - 1)] = nextNumber.getAsInt() + 1;
    }
    return page[id & (PAGE - 1)];
  }

  /** Shows every id once, and forgets it. */
  void drain(IdTable.Visitor visitor) {
    for (int page = made.nextSetBit(0); page >= 0; page = made.nextSetBit(page + 1)) {
      for (int i = 0; i < PAGE; i++) {
        if (pages[page][i] != 0) {
          visitor.integer((long) page * PAGE + i, pages[page][i] - 1);
        }
      }
      pages[page] = EMPTY;
    }
    made.clear();
  }
}
