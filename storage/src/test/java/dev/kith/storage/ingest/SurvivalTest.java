package dev.kith.storage.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.Store;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.CancelledException;
import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.faults.FaultyDisk;
import dev.kith.storage.file.Folders;
import dev.kith.storage.file.TempFolder;
import dev.kith.storage.format.Manifest;
import dev.kith.storage.format.StoreFolder;
import dev.kith.storage.task.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurvivalTest extends Workbench {
  private static final String OLD = "1-2";
  private static final String NEW = "3-ann n=5.0";

  private Inputs newInputs() {
    return Inputs.ofEdges(file("new.csv", "source,target,n / 3,ann,5"))
        .withNodes(file("nodes.csv", "id,job / ann,cook"));
  }

  private String held(Path store) {
    try (Store open = Store.open(store)) {
      open.verify(workers);
      return describe(open);
    }
  }

  @Test
  void reusesTheSameInputsAndReplacesOthers() throws IOException {
    IngestSummary first = ingest(edges("1,2"));
    Path work = file("store/work/range", "done");
    assertThat(ingest(edges("1,2"))).isEqualTo(first);
    assertThat(notices).singleElement().asString().contains("already holds");
    ingest(edges("2,1"));
    assertThat(work).as("the same network keeps its work").exists();
    try (Store before = Store.open(store())) {
      assertThat(graph(edges("1,3"))).isEqualTo("1-3");
      assertThat(describe(before)).as("a reader of the older store").isEqualTo("1-2");
    }
    assertThat(names(store())).hasSize(3).doesNotContain("work");
  }

  @Test
  void neverTakesAFolderThatIsNotItsOwn() throws IOException {
    file("store/manifest.json", "{}");
    assertThatThrownBy(() -> ingest(edges("1,2")))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("not a Kith store");
    assertThat(names(store())).containsExactly("manifest.json");
  }

  @Test
  void neverReplacesAStoreOfANewerFormat() throws IOException {
    ingest(edges("1,2"));
    Path manifest = store().resolve(Manifest.FILE);
    Files.writeString(
        manifest, Files.readString(manifest).replace("\"format\": 1", "\"format\": 3"));
    refusal(edges("1,3")).hasMessageContaining("format 3, which is newer than format 2");
  }

  @Test
  void refusesASecondIngestAtTheSameTime() {
    try (StoreFolder _ = StoreFolder.claim(store(), Sharing.OWNER)) {
      assertThatThrownBy(() -> ingest(edges("1,2")))
          .isInstanceOf(UsageException.class)
          .hasMessageContaining("Another ingest");
    }
    assertThat(graph(edges("1,2"))).isEqualTo(OLD);
  }

  @Test
  void aRealKillLeavesNothingThatTheNextRunDoesNotClear() throws Exception {
    ingest(edges("1,2"));
    Process child =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                FromStandardInput.class.getName(),
                folder.toString())
            .start();
    try {
      // A pipe holds far less than this, so once it is written the child is well into its ingest.
      child.getOutputStream().write("7,8\n".repeat(500_000).getBytes(UTF_8));
      child.getOutputStream().flush();
      assertThatThrownBy(() -> ingest(newInputs())).hasMessageContaining("Another ingest");
      TempFolder.sweep(folder);
      assertThat(names(folder))
          .as("a living job's scratch")
          .anyMatch(name -> name.startsWith(".kith-temp"));
    } finally {
      child.destroyForcibly().waitFor();
    }
    assertThat(held(store())).isEqualTo(OLD);
    assertThat(graph(newInputs())).isEqualTo(NEW);
    assertThat(names(folder)).noneMatch(name -> name.startsWith("."));
  }

  static final class FromStandardInput {
    private FromStandardInput() {}

    public static void main(String[] arguments) {
      try (Workers workers = new Workers(1, Listener.NONE)) {
        Ingest.run(
            Inputs.ofEdges(Path.of("-")),
            Path.of(arguments[0], "store"),
            Path.of(arguments[0]),
            Sharing.OWNER,
            workers);
      }
    }
  }

  @Test
  void cancellingLeavesNothing() throws IOException {
    Inputs inputs = newInputs();
    for (int polls = 0; !Files.exists(store()); polls++) {
      AtomicInteger left = new AtomicInteger(polls);
      try (Workers impatient =
          new Workers(
              1,
              new Listener() {
                @Override
                public boolean cancelled() {
                  return left.decrementAndGet() < 0;
                }
              })) {
        Ingest.run(inputs, store(), folder, Sharing.OWNER, impatient);
      } catch (CancelledException e) {
        assertThat(names(folder)).containsExactly("new.csv", "nodes.csv");
      }
    }
    assertThat(held(store())).isEqualTo(NEW);
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true"})
  void aFullDiskAtAnyStepLeavesAWholeStoreOrNone(boolean replacing, boolean staysFull)
      throws IOException {
    Inputs inputs = newInputs();
    Path real = folder.resolve("disk");
    for (int step = 0; ; step++) {
      Folders.delete(real);
      Files.createDirectory(real);
      if (replacing) {
        Ingest.run(edges("1,2"), real.resolve("store"), folder, Sharing.OWNER, workers);
      }
      FaultyDisk disk = new FaultyDisk(real);
      int first = step;
      disk.failAt(each -> staysFull ? each >= first : each == first);
      try {
        Ingest.run(inputs, disk.root().resolve("store"), disk.root(), Sharing.OWNER, workers);
        assertThat(held(real.resolve("store"))).isEqualTo(NEW);
      } catch (ResourceException e) {
        assertThat(e).hasMessageContaining("no space left");
        if (replacing || !names(real).isEmpty()) {
          assertThat(names(real)).as("step %d", step).containsExactly("store");
          // Only the last sync can fail once the new store is in place.
          assertThat(held(real.resolve("store"))).isIn(OLD, NEW);
        }
      }
      if (disk.steps() <= step) {
        assertThat(step).isGreaterThan(50);
        return;
      }
    }
  }

  @Test
  void aPowerCutAtAnyStepLeavesTheOldStoreOrTheNew() throws IOException {
    Inputs inputs = newInputs();
    Path real = Files.createDirectory(folder.resolve("disk"));
    Ingest.run(edges("1,2"), real.resolve("store"), folder, Sharing.OWNER, workers);
    file("disk/store/work/range", "about the old store");
    FaultyDisk disk = new FaultyDisk(real);
    List<Path> cuts = new ArrayList<>();
    Runnable cut =
        () -> {
          for (boolean keepNames : new boolean[] {true, false}) {
            cuts.add(folder.resolve("cut-" + cuts.size()));
            try {
              disk.copyAfterPowerCut(cuts.getLast(), keepNames);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        };
    disk.beforeEachStep(cut);
    Ingest.run(inputs, disk.root().resolve("store"), folder, Sharing.OWNER, workers);
    cut.run();

    assertThat(held(cuts.getLast().resolve("store"))).as("once ingest has returned").isEqualTo(NEW);
    for (Path after : cuts) {
      assertThat(held(after.resolve("store"))).as("%s", after).isIn(OLD, NEW);
      Ingest.run(inputs, after.resolve("store"), after, Sharing.OWNER, workers);
      assertThat(held(after.resolve("store"))).isEqualTo(NEW);
      assertThat(names(after.resolve("store")))
          .as("%s", after)
          .filteredOn(name -> !name.startsWith(".kith-part"))
          .hasSize(3);
    }
  }
}
