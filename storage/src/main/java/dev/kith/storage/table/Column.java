package dev.kith.storage.table;

import java.util.List;

/**
 * A column of a result. Its cells are added with the method of {@link Rows} that has the same name.
 */
public final class Column {
  enum Kind {
    PERSON,
    CHOICE,
    DECIMAL,
    NUMBER,
    INTEGER,
    FLAG,
    TEXT
  }

  final String name;
  final Kind kind;
  final List<String> values;

  private Column(String name, Kind kind, List<String> values) {
    this.name = name;
    this.kind = kind;
    this.values = List.copyOf(values);
  }

  /** A person of the store, written as their id. */
  public static Column person(String name) {
    return new Column(name, Kind.PERSON, List.of());
  }

  /** One of a few texts that are known in advance. */
  public static Column choice(String name, List<String> values) {
    return new Column(name, Kind.CHOICE, values);
  }

  /** A number to four decimal places. */
  public static Column decimal(String name) {
    return new Column(name, Kind.DECIMAL, List.of());
  }

  /** A number with all its digits, for one that is only there to be ranked. */
  public static Column number(String name) {
    return new Column(name, Kind.NUMBER, List.of());
  }

  public static Column integer(String name) {
    return new Column(name, Kind.INTEGER, List.of());
  }

  public static Column flag(String name) {
    return new Column(name, Kind.FLAG, List.of());
  }

  /** Any text. It also takes {@link Rows#person}, for ids of which only some are in the store. */
  public static Column text(String name) {
    return new Column(name, Kind.TEXT, List.of());
  }
}
