package dev.kith.storage;

import static dev.kith.storage.format.Layouts.LONG;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.file.Checksum;
import dev.kith.storage.file.Failures;
import dev.kith.storage.format.BlockChecksumFile;
import dev.kith.storage.format.BlockChecksums;
import dev.kith.storage.format.Manifest;
import dev.kith.storage.format.VerifiedBuffer;
import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Maps the column files of a store and verifies them. The manifest's whole-file checksums are
 * authoritative: a block that does not match the {@link BlockChecksumFile} falls back to them.
 */
final class StoreColumns {
  private final Path directory;
  private final Manifest manifest;
  private final Arena arena;
  private final BlockChecksumFile blockChecksums;
  private final List<VerifiedBuffer> buffers = new ArrayList<>();

  StoreColumns(Path directory, Manifest manifest, Arena arena) {
    this.directory = directory;
    this.manifest = manifest;
    this.arena = arena;
    blockChecksums = BlockChecksumFile.open(directory, manifest, arena);
  }

  VerifiedBuffer map(String name) {
    VerifiedBuffer buffer =
        new VerifiedBuffer(
            mapValues(name), blockChecksums.getTable(name), () -> verifyFile(name, _ -> {}));
    buffers.add(buffer);
    return buffer;
  }

  /** Verifies every file, and adds the block checksums to a writable store that lacks them. */
  void verifyAll(Workers workers, long totalBytes) {
    List<String> names = List.copyOf(manifest.files().keySet());
    try (Phase phase = workers.phase("Checking the store", totalBytes, "bytes")) {
      LongConsumer progress =
          bytes -> {
            workers.poll();
            phase.advance(bytes);
          };
      workers.forEach(names.size(), () -> index -> verifyFile(names.get(index), progress));
    }
    if (blockChecksums.isMissing()) {
      tryWriteBlockChecksums(workers);
    } else if (!blockChecksums.matchesChecksum()) {
      throw new BadInputException(
          "The store %s is damaged: %s does not match its checksum. The columns are intact; delete that file, and the next job recomputes it."
              .formatted(directory, resolveFile(BlockChecksumFile.NAME)));
    }
    buffers.forEach(VerifiedBuffer::markVerified);
  }

  void requireCurrent() {
    String problem = "was replaced by another ingest";
    try {
      if (Manifest.read(directory).fingerprint().equals(manifest.fingerprint())) {
        return;
      }
    } catch (BadInputException _) {
      problem = "was removed or damaged";
    }
    throw new ResourceException(
        "The store %s %s while this job had it open, so the job's result is discarded. Run it again."
            .formatted(directory, problem));
  }

  private void tryWriteBlockChecksums(Workers workers) {
    if (!Files.isWritable(manifest.dataFolder(directory))) {
      return;
    }
    try {
      BlockChecksumFile.write(
          directory,
          manifest,
          name -> {
            workers.poll();
            return ByteBuffer.wrap(BlockChecksums.computeTable(mapValues(name)));
          },
          readSharing());
    } catch (IOException | ResourceException | UsageException _) {
      // Without the file, queries verify whole columns: slower, but as safe.
    }
  }

  private Sharing readSharing() throws IOException {
    PosixFileAttributeView view =
        Files.getFileAttributeView(directory.resolve(Manifest.FILE), PosixFileAttributeView.class);
    return view != null && view.readAttributes().permissions().contains(GROUP_READ)
        ? Sharing.GROUP
        : Sharing.OWNER;
  }

  private MemorySegment mapValues(String name) {
    long bytes = getEntry(name).bytes();
    try (FileChannel channel = FileChannel.open(resolveFile(name))) {
      if (channel.size() != bytes + Long.BYTES) {
        throw Manifest.damaged(
            directory, name + " has " + channel.size() + " bytes, not " + (bytes + Long.BYTES));
      }
      MemorySegment file = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
      requireChecksum(name, file.get(LONG, bytes), " is not the file that was ingested");
      return file.asSlice(0, bytes);
    } catch (IOException e) {
      throw toReadFailure(name, e);
    }
  }

  private void verifyFile(String name, LongConsumer progress) {
    try {
      Checksum checksum = new Checksum().add(resolveFile(name), getEntry(name).bytes(), progress);
      requireChecksum(name, checksum.value(), " has changed");
    } catch (IOException e) {
      throw toReadFailure(name, e);
    }
  }

  private RuntimeException toReadFailure(String name, IOException cause) {
    requireCurrent();
    return cause instanceof NoSuchFileException
        ? Manifest.damaged(directory, name + " is missing")
        : Failures.reading(resolveFile(name), cause);
  }

  private void requireChecksum(String name, long checksum, String problem) {
    String actual = HexFormat.of().toHexDigits(checksum);
    String expected = getEntry(name).checksum();
    if (!actual.equals(expected)) {
      throw Manifest.damaged(
          directory, name + problem + " (checksum " + actual + ", not " + expected + ")");
    }
  }

  private Path resolveFile(String name) {
    return manifest.dataFolder(directory).resolve(name);
  }

  private Manifest.Entry getEntry(String name) {
    Manifest.Entry entry = manifest.files().get(name);
    if (entry == null) {
      throw Manifest.damaged(directory, "the manifest does not list " + name);
    }
    return entry;
  }
}
