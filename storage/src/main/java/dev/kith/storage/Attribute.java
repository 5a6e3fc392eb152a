package dev.kith.storage;

import dev.kith.storage.format.VerifiedBuffer;
import java.util.List;

/** Something known about people: 4 bytes a person, off the heap. Thread-safe. */
public sealed interface Attribute {
  /** The column's name in lower case. */
  String name();

  /** An attribute whose known values are all numbers, as they are if none is known. */
  final class Numeric implements Attribute {
    private final String name;
    private final VerifiedBuffer values;

    Numeric(String name, VerifiedBuffer values) {
      this.name = name;
      this.values = values;
    }

    @Override
    public String name() {
      return name;
    }

    /** A person's value, or NaN if it is unknown. */
    public float value(int person) {
      return values.getFloat((long) person * Float.BYTES);
    }
  }

  /**
   * An attribute whose values are categories. Spellings that differ only in case or spacing are
   * one.
   */
  final class Text implements Attribute {
    private final String name;
    private final VerifiedBuffer codes;
    private final List<String> values;

    Text(String name, VerifiedBuffer codes, List<String> values) {
      this.name = name;
      this.codes = codes;
      this.values = values;
    }

    @Override
    public String name() {
      return name;
    }

    /** The index of a person's value in {@link #values}, or -1 if it is unknown. */
    public int code(int person) {
      return codes.getIntAtIndex(person);
    }

    /**
     * Each value under its commonest spelling, in the order of the folded spellings. The list is a
     * view of the store, and may be as long as there are people.
     */
    public List<String> values() {
      return values;
    }
  }
}
