package dev.kith.storage.lists;

import dev.kith.storage.Store;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Role;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.read.Layout;
import dev.kith.storage.read.Names;
import dev.kith.storage.read.Row;
import dev.kith.storage.read.Shape;
import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** Reads a table of {@code id,score}. */
public final class PersonScores {
  private record Plan(Layout layout, int score) {}

  private final Store store;
  private final IntSet wanted;
  private final Int2DoubleMap scores = new Int2DoubleOpenHashMap();
  private final Strangers strangers = new Strangers();
  private boolean anyKnown;

  private PersonScores(Store store, IntSet wanted) {
    this.store = store;
    this.wanted = wanted;
  }

  /** The scores of the wanted people, which is all the memory it takes. An empty cell is none. */
  public static Int2DoubleMap read(
      Path path, ReadOptions options, Store store, Workers workers, IntSet wanted) {
    PersonScores reader = new PersonScores(store, wanted);
    TableSummary table =
        Lookup.table(Shape.SCORES, path, options, store, workers)
            .readInOrder(PersonScores::plan, reader::add);
    reader.strangers.reportIds(table, reader.anyKnown, store, workers);
    return reader.scores;
  }

  private static Plan plan(Layout layout) {
    int score = layout.column("score");
    if (score < 0 || score == layout.source()) {
      int[] others =
          IntStream.range(0, layout.size())
              .filter(column -> layout.role(column) == Role.IGNORED)
              .filter(column -> !layout.isTrailing(column) && !layout.isPartition(column))
              .filter(column -> !Names.isRowNumber(layout.name(column)))
              .toArray();
      if (others.length != 1) {
        throw layout.refuse(
            "it is not clear which column holds the scores: "
                + layout.describe()
                + ". Give it the name score.");
      }
      score = others[0];
    }
    layout.assign(score, Role.ATTRIBUTE);
    return new Plan(layout, score);
  }

  private void add(Plan plan, Row row) {
    Layout layout = plan.layout();
    boolean missing = row.isMissing(plan.score());
    // Adding 0 turns -0 into 0, which would else rank below it.
    double score = missing ? 0 : layout.number(row, plan.score()) + 0.0;
    if (!(score >= 0 && Double.isFinite(score))) {
      throw layout.bad(
          row, plan.score(), "is no score. Scores multiply, so they are numbers from 0 up.");
    }
    int person = Lookup.person(store.ids(), row, layout.source());
    if (person < 0) {
      strangers.add(() -> BadRow.quote(row.text(layout.source())));
      return;
    }
    anyKnown = true;
    if (!missing && wanted.contains(person)) {
      if (scores.getOrDefault(person, score) != score) {
        throw layout.bad(row, layout.source(), "already has another score. Give each person one.");
      }
      scores.put(person, score);
    }
  }
}
