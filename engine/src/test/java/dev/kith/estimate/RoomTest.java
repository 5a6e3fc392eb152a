package dev.kith.estimate;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.api.ResourceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoomTest {
  @TempDir Path folder;

  @Test
  void needsOnOneDiskAddUp() throws IOException {
    long free = Files.getFileStore(folder).getUsableSpace();
    Room room = new Room();
    room.forWork(folder.resolve("not/yet/work"), free);
    assertThatThrownBy(() -> room.forTable(folder.resolve("p.csv"), (double) free))
        .isInstanceOf(ResourceException.class)
        .hasMessageContainingAll("p.csv", "free", "--out");
  }

  @Test
  void streamsAndCompressedTablesAskForLess() throws IOException {
    double twiceFree = 2.0 * Files.getFileStore(folder).getUsableSpace();
    assertThatNoException().isThrownBy(() -> new Room().forTable(Path.of("-"), twiceFree));
    assertThatNoException()
        .isThrownBy(() -> new Room().forTable(folder.resolve("p.csv.zst"), twiceFree));
  }

  @Test
  void onlyWhatCannotFitTheHeapIsRefused() {
    long heap = Runtime.getRuntime().maxMemory();
    assertThatNoException().isThrownBy(() -> Room.requireHeap(heap));
    assertThatThrownBy(() -> Room.requireHeap(2 * heap))
        .isInstanceOf(ResourceException.class)
        .hasMessageContaining("-Xmx");
  }
}
