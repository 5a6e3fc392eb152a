package dev.kith.storage.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.Workbench;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An unlocked marker is how a running job of another host looks under NFS {@code nolock}. */
@Timeout(60)
class LeaseTest extends Workbench {
  private static final Owner OTHER_HOST = new Owner("0123456789abcdef", 4242, 1);

  static void expire(Path marker) throws IOException {
    Files.setLastModifiedTime(
        marker, FileTime.from(Instant.now().minus(Lease.TIMEOUT).minusSeconds(1)));
  }

  /** Returns the marker, which has a spill file beside it. */
  private Path createEntry(String prefix, Owner owner) {
    String name = TempFolder.appendRandomSuffix(prefix + owner.encode() + "-");
    file(name + "/spill", "ann,bob");
    return file(name + "/" + TempFolder.MARKER, new byte[0]);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {TempFolder.SCRATCH_PREFIX, TempFolder.DRAFT_PREFIX, TempFolder.LOCK_PREFIX})
  void keepsFilesOfAnotherHostUntilTheLeaseExpires(String prefix) throws IOException {
    Path marker = createEntry(prefix, OTHER_HOST);
    TempFolder.sweep(folder);
    assertThat(marker.resolveSibling("spill")).exists();
    expire(marker);
    TempFolder.sweep(folder);
    assertThat(names(folder)).isEmpty();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void keepsFilesOfALocalProcessExactlyWhileItRuns() throws Exception {
    Process process = new ProcessBuilder("cat").start();
    try {
      Owner owner =
          new Owner(
              Owner.ofCurrentProcess(folder).lockScope(),
              process.pid(),
              process.info().startInstant().orElseThrow().toEpochMilli());
      Path marker = createEntry(TempFolder.SCRATCH_PREFIX, owner);
      TempFolder.sweep(folder);
      assertThat(marker.resolveSibling("spill")).exists();
    } finally {
      process.destroyForcibly().waitFor();
    }
    TempFolder.sweep(folder);
    assertThat(names(folder)).isEmpty();
  }

  @Test
  void removesTombstonesAndExpiredDirectoriesWithoutAMarker() throws IOException {
    file(".kith-deleted-0123456789abcdef/spill", "ann,bob");
    Path marker = createEntry(TempFolder.LOCK_PREFIX, OTHER_HOST);
    Files.delete(marker);
    expire(marker.getParent());
    TempFolder.sweep(folder);
    assertThat(names(folder)).isEmpty();
  }

  @Test
  void heartbeatRenewsTheLease() throws Exception {
    Path marker = folder.resolve("marker");
    try (Lease _ = Lease.create(marker, Duration.ofMillis(5))) {
      expire(marker);
      while (Lease.isExpired(marker)) {
        Thread.sleep(5);
      }
      assertThat(Files.getLastModifiedTime(marker).toInstant())
          .isAfter(Instant.now().minusSeconds(60));
    }
  }

  @Test
  void lockOfAnotherHostIsRetryableAndExpires() throws IOException {
    Path marker = createEntry(TempFolder.LOCK_PREFIX, OTHER_HOST);
    assertThatThrownBy(() -> DirectoryLock.acquire(folder))
        .isInstanceOf(ResourceException.class)
        .hasMessageContaining("another host");
    assertThat(names(folder)).hasSize(1);
    assertThat(marker.resolveSibling("spill")).exists();
    expire(marker);
    DirectoryLock.acquire(folder).close();
    assertThat(names(folder)).isEmpty();
  }

  @Test
  void ingestLeavesTheStagedColumnsOfAnotherHost() throws IOException {
    Path marker = createEntry("store/" + TempFolder.LOCK_PREFIX, OTHER_HOST);
    assertThatThrownBy(() -> ingest(edges("1,2"))).isInstanceOf(ResourceException.class);
    assertThat(marker.resolveSibling("spill")).exists();
    expire(marker);
    assertThat(graph(edges("1,2"))).isEqualTo("1-2");
    assertThat(names(store())).noneMatch(name -> name.startsWith("."));
  }

  @Test
  void lockHasOneHolderAtATime() {
    AtomicInteger holderCount = new AtomicInteger();
    AtomicInteger acquisitionCount = new AtomicInteger();
    workers.forEach(
        100,
        () ->
            _ -> {
              try (DirectoryLock lock = DirectoryLock.acquire(folder)) {
                assertThat(holderCount.incrementAndGet()).isOne();
                AtomicFile.write(
                    lock.getStagingDirectory().resolve("a"), new byte[1], Sharing.OWNER);
                acquisitionCount.incrementAndGet();
                holderCount.decrementAndGet();
              } catch (UsageException | ResourceException e) {
                assertThat(e).hasMessageContaining("Another ingest");
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    assertThat(acquisitionCount).hasPositiveValue();
  }

  @Test
  void holderWhoseLockWasBrokenFailsAndWritesNothing() throws IOException {
    try (DirectoryLock lock = DirectoryLock.acquire(folder)) {
      Path staging = lock.getStagingDirectory();
      Folders.delete(Sweeper.detach(staging));
      assertThatThrownBy(lock::requireHeld).isInstanceOf(ResourceException.class);
      assertThatThrownBy(() -> AtomicFile.write(staging.resolve("a/b"), new byte[1], Sharing.OWNER))
          .isInstanceOf(ResourceException.class);
      assertThat(names(folder)).isEmpty();
    }
  }
}
