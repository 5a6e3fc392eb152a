package dev.kith.storage.ingest;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.Workbench;
import dev.kith.storage.api.CancelledException;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.read.Shape;
import dev.kith.storage.read.Table;
import dev.kith.storage.task.Workers;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Steps whose length grows with the input notice a cancellation that arrives while they run. */
class CancellationTest extends Workbench {
  private static final int POLLS_BEFORE_CANCELLATION = 10;

  private static void assertCancellable(Consumer<Workers> step) {
    AtomicInteger pollCount = new AtomicInteger();
    Listener listener =
        new Listener() {
          @Override
          public boolean cancelled() {
            return pollCount.incrementAndGet() > POLLS_BEFORE_CANCELLATION;
          }
        };
    try (Workers cancellingWorkers = new Workers(1, listener)) {
      assertThatThrownBy(() -> step.accept(cancellingWorkers))
          .isInstanceOf(CancelledException.class);
    }
  }

  @Test
  void flushingTheColumnsOfAWideTablePolls() {
    assertCancellable(pool -> {
      Spill.Writer writer = new Spill(folder, "cells", 100, pool).writer(1);
      for (int column = 0; column < 100; column++) {
        writer.room(column, Integer.BYTES).putInt(column);
      }
      writer.flush();
    });
  }

  @Test
  void planningAWideTablePolls() {
    Path nodes = file("nodes.csv", "id" + ",a".repeat(100) + " / 1" + ",2".repeat(100));
    assertCancellable(pool ->
        new Table(Shape.NODES, List.of(nodes), ReadOptions.DEFAULTS, pool)
            .readInOrder(layout -> layout, (_, _) -> {}));
  }

  @Test
  void sortingIdsPolls() {
    long[] keys = new Random(1).longs(1_100_000).toArray();
    assertCancellable(pool -> PairSort.sort(keys, null, 0, keys.length, pool));
  }

  @Test
  void sortingTheRowsOfOneNodePolls() {
    assertCancellable(pool -> {
      try (Arena arena = Arena.ofConfined()) {
        SortKeys keys = new SortKeys(pool);
        keys.reset(SortKeys.MOST_ON_HEAP + 1, 1, arena);
        keys.sort(0, SortKeys.MOST_ON_HEAP + 1);
      }
    });
  }
}
