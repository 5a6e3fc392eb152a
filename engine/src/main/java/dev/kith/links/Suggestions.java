package dev.kith.links;

import dev.kith.api.LinkOptions.Negatives;
import dev.kith.api.LinkSummary;
import dev.kith.job.Job;
import dev.kith.job.Ranges;
import dev.kith.storage.table.Column;
import dev.kith.storage.table.Rows;
import dev.kith.types.Predictions;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongHeaps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Each person's best new ties. Resource allocation picks some friends of friends, and the model
 * orders those.
 *
 * @param types the predictions from which each gets a likely type, if any
 */
public record Suggestions(
    LinkGraph graph, LinkNetworks model, int top, @Nullable Predictions types) {
  private static final int CANDIDATES_PER_PLACE = 4;
  private static final int FEWEST_CANDIDATES = 64;

  public LinkSummary write(Job job, Ranges sources, Path out) {
    if (!model.networks().isEmpty() && model.info().options().negatives() != Negatives.TWO_HOP) {
      job.workers()
          .notice(
              "The model learnt to tell ties from random pairs. One trained with --negatives two-hop orders friends of friends better.");
    }
    List<Column> columns =
        new ArrayList<>(
            List.of(Column.person("source"), Column.person("target"), Column.number("score")));
    if (types != null) {
      columns.add(Column.choice("type", types.basis().types()));
      columns.add(Column.decimal("confidence"));
    }
    LongAdder rows = new LongAdder();
    return job.write(
        out,
        columns,
        table -> {
          job.stream("Suggesting ties", sources, table, () -> new Worker(rows));
          return new LinkSummary(rows.sum(), 0, 0);
        });
  }

  /** Sorts by a score that is not negative, and of equal scores puts the lesser person last. */
  private static long key(float score, int person) {
    return (long) Float.floatToRawIntBits(score) << 32 | (Integer.MAX_VALUE - person);
  }

  private static int personOf(long key) {
    return Integer.MAX_VALUE - (int) key;
  }

  private final class Worker implements ObjIntConsumer<Rows> {
    private final LongAdder written;
    private final LinkGraph view = graph.view();
    private final TwoHops around = new TwoHops(view);
    private final PairScorer scorer = new PairScorer(graph, model);
    private final @Nullable Closure closure = types == null ? null : new Closure(view, types);
    private final int wanted = Math.max(FEWEST_CANDIDATES, CANDIDATES_PER_PLACE * top);
    private final LongArrayList heap = new LongArrayList();
    private final int[] ends = new int[2 * wanted];
    private final float[] scores = new float[wanted];
    private final long[] keys = new long[wanted];

    Worker(LongAdder written) {
      this.written = written;
    }

    @Override
    public void accept(Rows rows, int source) {
      int count = findCandidates(source);
      scorer.score(ends, 0, count, scores);
      for (int i = 0; i < count; i++) {
        keys[i] = key(scores[i], ends[2 * i + 1]);
      }
      Arrays.sort(keys, 0, count);
      for (int i = count - 1; i >= Math.max(0, count - top); i--) {
        rows.person(source).person(personOf(keys[i]));
        rows.number(Float.intBitsToFloat((int) (keys[i] >>> 32)));
        if (closure != null) {
          closure.write(source, personOf(keys[i]), rows);
        }
        rows.endRow();
      }
      written.add(Math.min(count, top));
    }

    /** The heap gives its least first, so keys go in negated. */
    private int findCandidates(int source) {
      around.moveTo(source);
      heap.size(around.size());
      long[] negated = heap.elements();
      for (int place = 0; place < around.size(); place++) {
        negated[place] = -key(around.weight(place), around.person(place));
      }
      LongHeaps.makeHeap(negated, around.size(), null);
      int count = 0;
      for (int left = around.size(); left > 0 && count < wanted; ) {
        int target = personOf(-negated[0]);
        negated[0] = negated[--left];
        if (left > 0) {
          LongHeaps.downHeap(negated, left, 0, null);
        }
        if (target != source && !view.leads(source, target)) {
          ends[2 * count] = source;
          ends[2 * count++ + 1] = target;
        }
      }
      return count;
    }
  }
}
