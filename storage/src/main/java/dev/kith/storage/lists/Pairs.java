package dev.kith.storage.lists;

import dev.kith.storage.Ids;
import dev.kith.storage.Store;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.read.Layout;
import dev.kith.storage.read.Row;
import dev.kith.storage.read.Shape;
import dev.kith.storage.table.Column;
import dev.kith.storage.table.Rows;
import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs of people in the order and direction in which they were asked for, known to the store or
 * not.
 */
public final class Pairs {
  private final Ids ids;

  /**
   * Each pair's source and then its target: a person, or the complement of an index into {@link
   * #strangers}.
   */
  private final IntArrayList ends = new IntArrayList();

  private final List<String> strangers = new ArrayList<>();

  private final List<String> otherCells = new ArrayList<>();
  private @Nullable List<String> otherColumns;

  private Pairs(Ids ids) {
    this.ids = ids;
  }

  /** Reads all pairs, at 8 bytes each. */
  public static Pairs read(Path path, ReadOptions options, Store store, Workers workers) {
    Pairs all = new Pairs(store.ids());
    Lookup.table(Shape.PAIRS, path, options, store, workers)
        .readInOrder(layout -> layout, all::add);
    return all;
  }

  /** The same, and keeps the cells of the other columns as text. */
  public static Pairs readWhole(Path path, ReadOptions options, Store store, Workers workers) {
    Pairs all = new Pairs(store.ids());
    Lookup.table(Shape.PAIRS, path, options, store, workers)
        .readInOrder(
            layout -> Map.entry(layout, all.findOthers(layout)),
            (plan, row) -> {
              all.add(plan.getKey(), row);
              for (int column : plan.getValue()) {
                all.otherCells.add(column < 0 || column >= row.size() ? "" : row.text(column));
              }
            });
    return all;
  }

  /** Where a part has the other columns, which are those of the first part. */
  private synchronized int[] findOthers(Layout layout) {
    List<Integer> free =
        IntStream.range(0, layout.size())
            .filter(c -> c != layout.source() && c != layout.target() && !layout.isTrailing(c))
            .boxed()
            .collect(Collectors.toCollection(ArrayList::new));
    if (otherColumns == null) {
      otherColumns = free.stream().map(layout::name).toList();
    }
    int[] found = new int[otherColumns.size()];
    for (int i = 0; i < found.length; i++) {
      String name = otherColumns.get(i);
      found[i] =
          free.stream().filter(c -> layout.name(c).equalsIgnoreCase(name)).findFirst().orElse(-1);
      free.remove(Integer.valueOf(found[i])); // A name may stand twice.
    }
    return found;
  }

  private void add(Layout layout, Row row) {
    addEnd(row, layout.source());
    addEnd(row, layout.target());
  }

  private void addEnd(Row row, int column) {
    int person = Lookup.person(ids, row, column);
    ends.add(person >= 0 ? person : ~strangers.size());
    if (person < 0) {
      strangers.add(row.text(column));
    }
  }

  public int size() {
    return ends.size() / 2;
  }

  /** A pair's first person, or -1 if the store does not have them. */
  public int source(int pair) {
    return Math.max(ends.getInt(2 * pair), -1);
  }

  /** A pair's second person, or -1 if the store does not have them. */
  public int target(int pair) {
    return Math.max(ends.getInt(2 * pair + 1), -1);
  }

  /** Each pair's {@link #source} and then its {@link #target}. */
  public int[] ends() {
    return ends.intStream().map(end -> Math.max(end, -1)).toArray();
  }

  /** The columns for {@link #writeEnds}. A stranger's id may be text among integers. */
  public List<Column> endColumns() {
    boolean integers = strangers.stream().allMatch(Ids::isInteger);
    return Stream.of("source", "target")
        .map(end -> integers ? Column.person(end) : Column.text(end))
        .toList();
  }

  public List<String> otherColumns() {
    return otherColumns == null ? List.of() : otherColumns;
  }

  public List<String> otherCells(int pair) {
    int width = otherColumns().size();
    return width == 0 ? List.of() : otherCells.subList(pair * width, (pair + 1) * width);
  }

  /** Adds a cell for each of a pair's ids. */
  public Rows writeEnds(int pair, Rows rows) {
    for (int end = 2 * pair; end < 2 * pair + 2; end++) {
      int person = ends.getInt(end);
      if (person >= 0) {
        rows.person(person);
      } else {
        rows.text(id(person));
      }
    }
    return rows;
  }

  public String sourceId(int pair) {
    return id(ends.getInt(2 * pair));
  }

  private String id(int end) {
    return end >= 0 ? ids.id(end) : strangers.get(~end);
  }
}
