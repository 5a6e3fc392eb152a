package dev.kith.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.api.Shard;
import dev.kith.storage.Graph;
import dev.kith.storage.api.CancelledException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.table.Column;
import dev.kith.testing.Tables;
import dev.kith.testing.TestStore;
import dev.kith.testing.WorkFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class JobTest {
  @TempDir Path folder;
  private Inputs inputs;
  private final AtomicInteger computed = new AtomicInteger();

  @BeforeEach
  void generate() {
    inputs = Tables.generate(folder, 30_000, 1);
  }

  /** Copies each arc's target, and tallies the arcs. */
  private Pass copyTargets(Graph graph, String version) {
    return new Pass(
        "Copying",
        "copy",
        Key.EMPTY.and(version),
        Integer.BYTES,
        1,
        () ->
            (ego, slice, tallies) -> {
              computed.incrementAndGet();
              for (long arc = graph.firstArc(ego); arc < graph.firstArc(ego + 1); arc++) {
                slice.putInt(graph.target(arc));
                tallies[0]++;
              }
            });
  }

  /** Runs the pass, checks its column, and returns how many egos it computed. */
  private int fill(TestStore test, String version) {
    Graph graph = test.store().graph();
    int before = computed.get();
    try (ArcColumn column = test.job().fill(copyTargets(graph, version))) {
      int[] values = new int[(int) graph.arcs()];
      column.copyInts(0, values.length, values);
      assertThat(values).isEqualTo(IntStream.range(0, values.length).map(graph::target).toArray());
      assertThat(column.tally(0)).isEqualTo(graph.arcs());
    }
    return computed.get() - before;
  }

  private void fillShard(TestStore test, int index, int count) {
    Pass pass = copyTargets(test.store().graph(), "a");
    new ShardRun(test.job(), new Shard("copy", index, count), Key.EMPTY)
        .runSteps(job -> job.fill(pass).close());
  }

  @Test
  void finishedPassIsNotRunAgain() {
    try (TestStore test = TestStore.of(folder, inputs)) {
      assertThat(fill(test, "a")).isGreaterThan(2000);
      assertThat(fill(test, "a")).isZero();
    }
  }

  @Test
  void cancelledPassKeepsItsFinishedRanges() {
    Listener impatient =
        new Listener() {
          @Override
          public boolean cancelled() {
            return computed.get() > 1500;
          }
        };
    try (TestStore test = TestStore.of(folder, inputs, 1, impatient)) {
      assertThatThrownBy(() -> fill(test, "a")).isInstanceOf(CancelledException.class);
    }
    try (TestStore test = TestStore.of(folder, inputs, 7, Listener.NONE)) {
      assertThat(fill(test, "a")).isBetween(1, test.store().people() - 1000);
    }
  }

  @Test
  void onlyCorruptSegmentsAreComputedAgain() throws IOException {
    try (TestStore test = TestStore.of(folder, inputs)) {
      IntStream.rangeClosed(1, 16).forEach(index -> fillShard(test, index, 16));
      int all = computed.get();
      List<Path> segments = WorkFiles.list(test.workFolder(), "copy");
      WorkFiles.flipBit(segments.get(0), 0);
      WorkFiles.flipBit(segments.get(5), 0.5);
      Files.write(segments.get(9), new byte[0]);
      assertThat(fill(test, "a")).isBetween(3, all / 4);
      assertThat(fill(test, "a")).isZero();
    }
  }

  @Test
  void overlappingSegmentsCountEachRangeOnce() throws IOException {
    try (TestStore test = TestStore.of(folder, inputs)) {
      // Hiding the first segment makes the second shard act as if both had run at once.
      fillShard(test, 1, 2);
      Path first = WorkFiles.list(test.workFolder(), "copy").getFirst();
      Path hidden = Files.move(first, folder.resolve("hidden"));
      fillShard(test, 2, 3);
      fillShard(test, 3, 3);
      Files.move(hidden, first);
      assertThat(fill(test, "a")).isZero();
    }
  }

  @Test
  void rangesWithoutArcsLeaveNoGap() {
    List<String> nodes = new ArrayList<>(List.of("id,age"));
    IntStream.range(0, 60_000).forEach(id -> nodes.add(id + ",1"));
    Inputs sparse =
        Inputs.ofEdges(Tables.write(folder.resolve("few.csv"), "15000,15001", "40000,40001"))
            .withNodes(Tables.write(folder.resolve("isolated.csv"), nodes));
    try (TestStore test = TestStore.of(folder, sparse)) {
      assertThat(test.job().everyone().count()).isGreaterThan(10);
      IntStream.rangeClosed(1, 7).forEach(index -> fillShard(test, index, 7));
      assertThat(fill(test, "a")).isZero();
      assertThat(fill(test, "b")).isEqualTo(4);
    }
  }

  @Test
  void changedKeyStartsAfreshAndDropsOnlyTheWorkThatItSupersedes() {
    try (TestStore test = TestStore.of(folder, inputs)) {
      int all = fill(test, "a");
      Path old = WorkFiles.list(test.workFolder(), "copy").getFirst();
      Path foreign = Tables.write(old.getParent().resolveSibling("copy.notes"), "mine");
      assertThat(fill(test, "b")).isEqualTo(all);
      assertThat(WorkFiles.list(test.workFolder(), "copy")).hasSize(1).doesNotContain(old);
      assertThat(foreign).exists();
    }
  }

  @Test
  void twoJobsFillOneColumnAtOnce() {
    try (TestStore one = TestStore.of(folder, inputs);
        TestStore other = TestStore.of(folder, inputs)) {
      CompletableFuture<Integer> elsewhere = CompletableFuture.supplyAsync(() -> fill(other, "a"));
      assertThat(fill(one, "a") + elsewhere.join()).isPositive();
      assertThat(fill(one, "a")).isZero();
    }
  }

  private Path stream(TestStore test, IntConsumer beforeRow) {
    Path out = folder.resolve("out.csv");
    Job job = test.job();
    return job.write(
        out,
        List.of(Column.integer("ego")),
        table -> {
          job.stream(
              "Listing",
              job.everyone(),
              table,
              () ->
                  (rows, ego) -> {
                    beforeRow.accept(ego);
                    rows.integer(ego).endRow();
                  });
          return out;
        });
  }

  private static void dawdle() {
    LockSupport.parkNanos(100_000_000);
  }

  @Test
  void rowsComeOutInOrderWhenAnEarlyRangeIsSlow() {
    try (TestStore test = TestStore.of(folder, inputs, 3, Listener.NONE)) {
      Path out =
          stream(
              test,
              ego -> {
                if (ego < 3) {
                  dawdle();
                }
              });
      assertThat(Tables.rows(out).stream().map(row -> Integer.valueOf(row.get("ego"))).toList())
          .isSorted()
          .hasSizeGreaterThan(2000);
    }
  }

  @Test
  void failureWakesWaitingWorkersAndLeavesNoOutput() {
    try (TestStore test = TestStore.of(folder, inputs, 3, Listener.NONE)) {
      IntConsumer failing =
          ego -> {
            if (ego < 3) {
              dawdle();
              throw new OutOfMemoryError("planted");
            }
          };
      assertThatThrownBy(() -> stream(test, failing)).hasMessage("planted");
      assertThat(folder.resolve("out.csv")).doesNotExist();
    }
  }

  @Test
  void theRangeOfAHubStartsFirst() {
    String[] edges =
        IntStream.range(0, 9000)
            .mapToObj(i -> i < 3000 ? i + ",5000" : i + "," + (i + 10_000))
            .toArray(String[]::new);
    try (TestStore test = TestStore.ofEdges(folder, edges)) {
      Ranges ranges = test.job().everyone();
      int first = ranges.costliestFirst()[0];
      assertThat(first).isPositive();
      assertThat(test.person(5000)).isBetween(ranges.start(first), ranges.end(first) - 1);
    }
  }
}
