package dev.kith.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.storage.format.VerifiedBuffer;
import java.util.AbstractList;
import java.util.RandomAccess;

/** A list of texts off the heap. */
final class Texts extends AbstractList<String> implements RandomAccess {
  private final VerifiedBuffer bytes;
  private final VerifiedBuffer ends;

  Texts(VerifiedBuffer bytes, VerifiedBuffer ends) {
    this.bytes = bytes;
    this.ends = ends;
  }

  @Override
  public int size() {
    return (int) (ends.getByteSize() / Long.BYTES);
  }

  @Override
  public String get(int index) {
    byte[] utf8 = new byte[length(index)];
    copy(index, utf8, 0);
    return new String(utf8, UTF_8);
  }

  int length(int index) {
    return (int) (ends.getLongAtIndex(index) - start(index));
  }

  void copy(int index, byte[] into, int offset) {
    bytes.copyBytes(start(index), into, offset, length(index));
  }

  /** The index of a text, or -1, in a list that is sorted by its bytes. */
  int search(String text) {
    byte[] wanted = text.getBytes(UTF_8);
    int low = 0;
    int high = size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = compare(middle, wanted);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -1;
  }

  private int compare(int index, byte[] other) {
    long start = start(index);
    int length = length(index);
    for (int i = 0; i < Math.min(length, other.length); i++) {
      int order = Byte.compareUnsigned(bytes.getByte(start + i), other[i]);
      if (order != 0) {
        return order;
      }
    }
    return length - other.length;
  }

  private long start(int index) {
    return index == 0 ? 0 : ends.getLongAtIndex(index - 1);
  }
}
