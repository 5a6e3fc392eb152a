package dev.kith.storage.ingest;

import it.unimi.dsi.fastutil.chars.CharArrays;
import java.util.function.ObjIntConsumer;

/**
 * Text ids and their numbers on the heap, for one thread at a time. The map goes from a 64-bit hash
 * to a place in one array of all the ids. Unlike a map of Strings, that lets a batch find all its
 * places first and compare afterwards, so that the cache misses overlap.
 */
final class TextIds {
  /** An entry is its number in two chars, its length in one, and then the id. */
  private static final int HEAD = 3;

  private static final int USUAL_ENTRY = HEAD + 16;

  final BatchedMap places = new BatchedMap();
  private char[] entries = new char[0];
  private int used;

  @SuppressWarnings("unused") // Keeps the compiler from dropping the loads that prefetch.
  private int prefetched;

  static long hash(String id) {
    long hash = id.length();
    for (int i = 0; i < id.length(); i++) {
      hash = Long.rotateLeft((hash ^ id.charAt(i)) * 0x9e3779b97f4a7c15L, 29);
    }
    return hash;
  }

  int size() {
    return places.size();
  }

  /** Where the first id with this hash lies, or -1. */
  int place(long hash) {
    return places.get(hash);
  }

  /** Brings the entries at {@code places[order[from..to)]} into the cache. Any place will do. */
  void prefetch(int[] places, int[] order, int from, int to) {
    int sum = 0;
    for (int k = from; k < to && used > 0; k++) {
      int place = Math.clamp(places[order[k]], 0, used - 1);
      sum += entries[place] + entries[Math.min(place + USUAL_ENTRY, used - 1)];
    }
    prefetched += sum;
  }

  /** The number at a place if the id there is this one, and otherwise -1. */
  int numberAt(int place, String id) {
    if (place < 0 || entries[place + 2] != id.length()) {
      return -1;
    }
    int difference = 0;
    for (int i = 0; i < id.length(); i++) {
      difference |= entries[place + HEAD + i] ^ id.charAt(i);
    }
    return difference == 0 ? number(place) : -1;
  }

  /** An id's number, or -1. An id whose hash was taken lies under the next that was free. */
  int get(long hash, String id) {
    for (long key = hash; place(key) >= 0; key++) {
      int number = numberAt(place(key), id);
      if (number >= 0) {
        return number;
      }
    }
    return -1;
  }

  /** Adds an id that is not there yet. */
  void put(long hash, String id, int number) {
    long key = hash;
    while (places.containsKey(key)) {
      key++;
    }
    places.put(key, used);
    entries = CharArrays.grow(entries, used + HEAD + id.length(), used);
    entries[used] = (char) (number >>> 16);
    entries[used + 1] = (char) number;
    entries[used + 2] = (char) id.length();
    id.getChars(0, id.length(), entries, used + HEAD);
    used += HEAD + id.length();
  }

  void forEach(ObjIntConsumer<String> action) {
    for (int place = 0; place < used; place += HEAD + entries[place + 2]) {
      action.accept(new String(entries, place + HEAD, entries[place + 2]), number(place));
    }
  }

  private int number(int place) {
    return entries[place] << 16 | entries[place + 1];
  }
}
