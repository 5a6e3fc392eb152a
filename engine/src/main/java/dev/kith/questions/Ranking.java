package dev.kith.questions;

import dev.kith.job.Job;
import dev.kith.storage.table.Column;
import dev.kith.storage.table.Rows;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import it.unimi.dsi.fastutil.ints.IntPriorityQueue;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks and writes the best few of many people. */
final class Ranking {

  private Ranking() {}

  /** The first {@code top} in an order, in memory for no more than those. */
  static int[] first(int top, IntStream people, IntComparator order) {
    IntPriorityQueue kept = new IntHeapPriorityQueue(order.reversed());
    people.forEach(person -> {
      if (kept.size() < top) {
        kept.enqueue(person);
      } else if (order.compare(person, kept.firstInt()) < 0) {
        kept.dequeueInt();
        kept.enqueue(person);
      }
    });
    int[] first = new int[kept.size()];
    for (int place = first.length - 1; place >= 0; place--) {
      first[place] = kept.dequeueInt();
    }
    return first;
  }

  /** Writes {@code id}, by which the table can be read as a list, and the cells of each place. */
  static void write(
      Job job, Path out, int[] people, List<Column> columns, ObjIntConsumer<Rows> cells) {
    job.write(
        out,
        Stream.concat(Stream.of(Column.person("id")), columns.stream()).toList(),
        people.length,
        (rows, place) -> cells.accept(rows.person(people[place]), place));
  }
}
