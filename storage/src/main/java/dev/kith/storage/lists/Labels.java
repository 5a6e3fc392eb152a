package dev.kith.storage.lists;

import dev.kith.storage.Store;
import dev.kith.storage.api.LabelSummary;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.read.Shape;
import dev.kith.storage.task.Workers;
import java.nio.file.Path;
import java.util.List;

/**
 * The labelled edges of a store, sorted by pair. Types and subtypes are those that some edge has,
 * sorted without regard to letter case. They take 20 bytes of heap a label.
 */
public final class Labels {
  private final long[] pairs;
  private final int[] typeOf;
  private final int[] subtypeOf;
  private final int[] reporterOf;
  private final List<String> types;
  private final List<List<String>> subtypes;
  private final LabelSummary summary;

  Labels(
      long[] pairs,
      int[] typeOf,
      int[] subtypeOf,
      int[] reporterOf,
      List<String> types,
      List<List<String>> subtypes,
      LabelSummary summary) {
    this.pairs = pairs;
    this.typeOf = typeOf;
    this.subtypeOf = subtypeOf;
    this.reporterOf = reporterOf;
    this.types = types;
    this.subtypes = subtypes;
    this.summary = summary;
  }

  /** Reads labels, and refuses them if there are none or most are not edges of the store. */
  public static Labels read(Path path, ReadOptions options, Store store, Workers workers) {
    return new LabelReader(store)
        .read(Lookup.table(Shape.LABELS, path, options, store, workers), workers);
  }

  public List<String> types() {
    return types;
  }

  public List<String> subtypes(int type) {
    return subtypes.get(type);
  }

  public int size() {
    return pairs.length;
  }

  /** The lesser person of a labelled edge. */
  public int source(int label) {
    return (int) (pairs[label] >>> 32);
  }

  /** The greater person of a labelled edge. */
  public int target(int label) {
    return (int) pairs[label];
  }

  /** An index into {@link #types}. */
  public int type(int label) {
    return typeOf[label];
  }

  /** An index into the {@link #subtypes} of the label's type, or -1. */
  public int subtype(int label) {
    return subtypeOf[label];
  }

  /** The person who gave the label, the least of them if several did, or -1. */
  public int reporter(int label) {
    return reporterOf[label];
  }

  public LabelSummary summary() {
    return summary;
  }
}
