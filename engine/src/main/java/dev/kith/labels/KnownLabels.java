package dev.kith.labels;

import static dev.kith.labels.Taxonomy.NONE;

import dev.kith.job.Key;
import dev.kith.job.PairArcs;
import dev.kith.storage.Graph;
import dev.kith.storage.lists.Labels;
import dev.kith.storage.read.Limits;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Labelled edges, sorted by pair with the lesser person first. It takes 20 bytes a label. */
public final class KnownLabels {
  private final Taxonomy taxonomy;
  private final int[] sources;
  private final int[] targets;
  private final int[] types;
  private final int[] subtypes;
  private final int[] reporters;

  KnownLabels(
      Taxonomy taxonomy,
      int[] sources,
      int[] targets,
      int[] types,
      int[] subtypes,
      int[] reporters) {
    this.taxonomy = taxonomy;
    this.sources = sources;
    this.targets = targets;
    this.types = types;
    this.subtypes = subtypes;
    this.reporters = reporters;
  }

  public static KnownLabels none(Taxonomy taxonomy) {
    int[] none = {};
    return new KnownLabels(taxonomy, none, none, none, none, none);
  }

  public static KnownLabels of(Labels labels) {
    int[] all = IntStream.range(0, labels.size()).toArray();
    Taxonomy taxonomy =
        new Taxonomy(
            labels.types(),
            IntStream.range(0, labels.types().size()).mapToObj(labels::subtypes).toList());
    // The reader counts distinct names, but a name under two types takes two 16-bit channels.
    taxonomy.requireSubtypeCountAtMost(Limits.SUBTYPES, "Kith reads");
    return new KnownLabels(
        taxonomy,
        map(all, labels::source),
        map(all, labels::target),
        map(all, labels::type),
        map(all, labels::subtype),
        map(all, labels::reporter));
  }

  public KnownLabels where(IntPredicate kept) {
    return select(
        taxonomy, IntStream.range(0, size()).filter(kept).toArray(), this::type, this::subtype);
  }

  /**
   * The same labels under another taxonomy's numbers, less the types and subtypes that it lacks.
   */
  public KnownLabels in(Taxonomy other) {
    int[] typeThere = new int[taxonomy.types().size()];
    int[][] subtypeThere = new int[typeThere.length][];
    for (int type = 0; type < typeThere.length; type++) {
      int there = other.findType(taxonomy.types().get(type));
      typeThere[type] = there;
      subtypeThere[type] =
          taxonomy.subtypes(type).stream()
              .mapToInt(name -> there == NONE ? NONE : other.findSubtype(there, name))
              .toArray();
    }
    return select(
        other,
        IntStream.range(0, size()).filter(label -> typeThere[types[label]] != NONE).toArray(),
        label -> typeThere[types[label]],
        label -> subtypes[label] == NONE ? NONE : subtypeThere[types[label]][subtypes[label]]);
  }

  private KnownLabels select(
      Taxonomy names, int[] kept, IntUnaryOperator type, IntUnaryOperator subtype) {
    return new KnownLabels(
        names,
        map(kept, this::source),
        map(kept, this::target),
        map(kept, type),
        map(kept, subtype),
        map(kept, this::statedReporter));
  }

  private static int[] map(int[] labels, IntUnaryOperator field) {
    return Arrays.stream(labels).map(field).toArray();
  }

  public Taxonomy taxonomy() {
    return taxonomy;
  }

  public int size() {
    return sources.length;
  }

  public int source(int label) {
    return sources[label];
  }

  public int target(int label) {
    return targets[label];
  }

  public int type(int label) {
    return types[label];
  }

  /** The subtype's number within its type, or {@link Taxonomy#NONE}. */
  public int subtype(int label) {
    return subtypes[label];
  }

  /** The person that the table names as reporter, or a negative number. */
  int statedReporter(int label) {
    return reporters[label];
  }

  /** The channel of the label's subtype, or of its type if it has none. */
  public int getChannel(int label) {
    return taxonomy.channel(types[label], subtypes[label]);
  }

  public int firstClass(int label) {
    return taxonomy.firstClass(types[label], subtypes[label]);
  }

  public int endClass(int label) {
    return taxonomy.endClass(types[label], subtypes[label]);
  }

  /** Both arcs of each of these labels. */
  public PairArcs arcs(Graph graph, int[] labels) {
    return new PairArcs(graph, labels.length, e -> source(labels[e]), e -> target(labels[e]));
  }

  public int[] countsByType() {
    int[] counts = new int[taxonomy.types().size()];
    for (int type : types) {
      counts[type]++;
    }
    return counts;
  }

  public Key key() {
    return Key.EMPTY
        .and(taxonomy)
        .andInts(sources)
        .andInts(targets)
        .andInts(types)
        .andInts(subtypes)
        .andInts(reporters);
  }
}
