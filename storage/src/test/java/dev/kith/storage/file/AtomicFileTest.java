package dev.kith.storage.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kith.storage.Workbench;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.UsageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class AtomicFileTest extends Workbench {
  private static final byte[] NEW = "new".getBytes(UTF_8);

  @Test
  void leavesNothingWithoutACommit() throws IOException {
    try (AtomicFile file = AtomicFile.create(folder.resolve("out"), Sharing.OWNER)) {
      file.write(ByteBuffer.wrap(NEW));
    }
    assertThat(names(folder)).isEmpty();
  }

  @Test
  void clearsDeadDraftsAndSparesLivingOnes() throws IOException {
    LeaseTest.expire(file(".kith-part-0123456789abcdef", "half"));
    LeaseTest.expire(file(".kith-part-1123456789abcdef", new byte[0]));
    try (AtomicFile living = AtomicFile.create(folder.resolve("a"), Sharing.OWNER)) {
      living.write(ByteBuffer.wrap(NEW));
      AtomicFile.write(folder.resolve("b"), NEW, Sharing.OWNER);
      living.commit();
    }
    assertThat(names(folder)).containsExactly("a", "b");
  }

  @Test
  void clearsScratchFoldersThatAreDeadOrEmpty() throws IOException {
    LeaseTest.expire(file(".kith-temp-0/KITH-TEMP", new byte[0]));
    file(".kith-temp-0/spill", "x");
    file(".kith-temp-1/unmarked", "x");
    Files.createDirectory(folder.resolve(".kith-temp-2"));
    TempFolder.create(folder).close();
    assertThat(names(folder)).containsExactly(".kith-temp-1");
  }

  @Test
  void jobsThatShareAFolderNeverSweepEachOther() throws IOException {
    workers.forEach(
        2000,
        () ->
            task -> {
              try (TempFolder temp = TempFolder.create(folder)) {
                AtomicFile.write(temp.path().resolve("own"), NEW, Sharing.OWNER);
                AtomicFile.write(folder.resolve("shared"), NEW, Sharing.OWNER);
                assertThat(temp.path().resolve("own")).exists();
              }
            });
    assertThat(names(folder)).containsExactly("shared");
  }

  @Test
  void writesThroughLinksAndToDevices() throws IOException {
    Path device = Path.of("/dev/null");
    assumeTrue(Files.exists(device));
    Path link = Files.createSymbolicLink(folder.resolve("link"), file("real", "old"));
    AtomicFile.write(link, NEW, Sharing.OWNER);
    assertThat(link).isSymbolicLink().hasContent("new");
    AtomicFile.write(device, NEW, Sharing.OWNER);
    assertThat(Files.isRegularFile(device)).isFalse();
  }

  @Test
  void writesThroughAChainOfDanglingLinks() throws IOException {
    Files.createDirectory(folder.resolve("links"));
    Path inner = Files.createSymbolicLink(folder.resolve("links/inner"), Path.of("../target"));
    Path outer = Files.createSymbolicLink(folder.resolve("outer"), Path.of("links/inner"));
    AtomicFile.write(outer, NEW, Sharing.OWNER);
    assertThat(outer).isSymbolicLink();
    assertThat(inner).isSymbolicLink();
    assertThat(folder.resolve("target")).hasContent("new");
  }

  @Test
  void rejectsALoopOfLinks() throws IOException {
    Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
    assertThatThrownBy(() -> AtomicFile.write(loop, NEW, Sharing.OWNER))
        .isInstanceOf(UsageException.class);
    assertThat(loop).isSymbolicLink();
  }

  @Test
  void aPlaceThatCannotHoldAFileIsWrongUsage() {
    assertThatThrownBy(() -> AtomicFile.write(folder, NEW, Sharing.OWNER))
        .isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> AtomicFile.write(file("plain", "").resolve("out"), NEW, Sharing.OWNER))
        .isInstanceOf(UsageException.class);
  }
}
