package dev.kith.labels;

import static dev.kith.labels.LabelIndex.ABSENT;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Labels as columns of ints, 20 bytes each or 24 with subtypes, in which a person's are found by
 * bisection. Each carries its {@link LabelView circles}, so the labels of a few people vote as they
 * would among all the others, and only they need an index. Reporters are left out. Thread-safe.
 */
public final class PackedLabels {
  private static final int SOURCE = 0;
  private static final int TARGET = 1;
  private static final int TYPES = 2;

  /** The labels' numbers in order of target. The labels themselves are in order of source. */
  private static final int BY_TARGET = 3;

  private static final int CIRCLES = 4;

  private final Taxonomy all;
  private final Taxonomy known;
  private final IntUnaryOperator columns;
  private final int size;

  /**
   * Reads what {@link #pack} wrote.
   *
   * @param columns reads its little-endian ints by index
   * @param intCount how many ints it has
   * @param known the model's taxonomy, with which {@code all} starts
   */
  public PackedLabels(IntUnaryOperator columns, int intCount, Taxonomy all, Taxonomy known) {
    this.all = all;
    this.known = known;
    this.columns = columns;
    size = intCount / (CIRCLES + levels(all));
  }

  private static int levels(Taxonomy taxonomy) {
    return taxonomy.hasSubtypes() ? 2 : 1;
  }

  public static byte[] pack(Voters voters) {
    KnownLabels labels = voters.given().labels();
    int size = labels.size();
    int levels = levels(labels.taxonomy());
    byte[] packed = new byte[Math.multiplyExact(size, (CIRCLES + levels) * Integer.BYTES)];
    IntBuffer columns = ByteBuffer.wrap(packed).order(LITTLE_ENDIAN).asIntBuffer();
    for (int label = 0; label < size; label++) {
      columns.put(SOURCE * size + label, labels.source(label));
      columns.put(TARGET * size + label, labels.target(label));
      columns.put(TYPES * size + label, labels.subtype(label) << Short.SIZE | labels.type(label));
      for (int level = 0; level < levels; level++) {
        columns.put(
            (CIRCLES + level) * size + label,
            circle(voters.voting(), labels.source(label), labels.target(label), level));
      }
    }
    putByTarget(voters.given(), columns.position(BY_TARGET * size));
    return packed;
  }

  private static void putByTarget(LabelIndex index, IntBuffer column) {
    for (int link = 0; link < 2 * index.labels().size(); link++) {
      if (index.partner(link) == index.labels().source(index.label(link))) {
        column.put(index.label(link));
      }
    }
  }

  private static int circle(LabelView view, int source, int target, int level) {
    LabelIndex index = view.index();
    int slot = index.slot(source);
    int link = index.findLink(slot, target);
    return link == ABSENT || level >= index.levels(link)
        ? ABSENT
        : view.circle(index.role(slot, index.channel(link, level)));
  }

  public int size() {
    return size;
  }

  public Taxonomy taxonomy() {
    return all;
  }

  public KnownLabels all() {
    return select(IntStream.range(0, size).toArray());
  }

  /** At most so many labels, evenly spread. */
  public KnownLabels sample(int most) {
    int count = Math.min(size, most);
    return select(IntStream.range(0, count).map(i -> (int) ((long) i * size / count)).toArray());
  }

  /** The labels with an end among these people. */
  public Voters at(int[] people) {
    int[] chosen = find(people);
    LabelIndex given = new LabelIndex(select(chosen));
    LabelIndex voting = Voters.knownPart(given, known);
    KnownLabels votes = voting.labels();
    return new Voters(
        given,
        new LabelView(
            voting,
            (vote, level) ->
                columns.applyAsInt(
                    (CIRCLES + level) * size
                        + chosen[given.find(given.slot(votes.source(vote)), votes.target(vote))])));
  }

  private int[] find(int[] people) {
    IntSet found = new IntOpenHashSet();
    for (int person : people) {
      addRun(person, SOURCE, place -> place, found);
      addRun(person, TARGET, place -> columns.applyAsInt(BY_TARGET * size + place), found);
    }
    return found.intStream().sorted().toArray();
  }

  /** Adds the labels that have a person at one end, given an order that is sorted by that end. */
  private void addRun(int person, int end, IntUnaryOperator order, IntSet found) {
    IntUnaryOperator personAt = place -> columns.applyAsInt(end * size + order.applyAsInt(place));
    int low = 0;
    for (int high = size; low < high; ) {
      int middle = (low + high) >>> 1;
      if (personAt.applyAsInt(middle) < person) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    for (; low < size && personAt.applyAsInt(low) == person; low++) {
      found.add(order.applyAsInt(low));
    }
  }

  private KnownLabels select(int[] labels) {
    return new KnownLabels(
        all,
        column(labels, SOURCE, value -> value),
        column(labels, TARGET, value -> value),
        column(labels, TYPES, value -> (short) value),
        column(labels, TYPES, value -> value >> Short.SIZE),
        column(labels, SOURCE, _ -> ABSENT));
  }

  private int[] column(int[] labels, int column, IntUnaryOperator field) {
    return Arrays.stream(labels)
        .map(label -> field.applyAsInt(columns.applyAsInt(column * size + label)))
        .toArray();
  }
}
